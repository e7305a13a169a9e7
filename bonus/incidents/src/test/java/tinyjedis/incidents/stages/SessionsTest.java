package tinyjedis.incidents.stages;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import tinyjedis.incidents.Sessions;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;

class SessionsTest {
    /**
     * Redis's own timeout falls anywhere within a second, so a fix near the limit would pass only sometimes. This one is
     * exact, and lies between the intervals that a reader is likely to choose.
     */
    private static final int IDLE_LIMIT_MILLIS = 1250;

    private static final int MOST_CONNECTIONS = 32;

    private final Redis redis = ThrowawayRedis.forTest();
    private final Sessions sessions = Services.make(Sessions.class);
    private final CountDownLatch proxyHungUp = new CountDownLatch(1);

    @BeforeEach
    void logIn() {
        redis.admin().set("session:1", "alice");
    }

    @Test
    @Stage(5)
    @DisplayName("50 requests in a row open no more than 10 connections, and 8 threads may share the client")
    void requestsInARowReuseConnections() throws IOException {
        try (Relay proxy = proxy();
                RedisClient client = connect(proxy)) {
            long before = redis.connectionsReceived();

            for (int request = 0; request < 50; request++) {
                readSession(client);
            }

            assertThat(redis.connectionsReceived() - before)
                    .as("new connections")
                    .isLessThanOrEqualTo(10);
            Overlaps.runFreely(() -> readSession(client));
        }
    }

    @Test
    @Stage(5)
    @DisplayName("each caller gets a client of its own, and closing one leaves the others open")
    void eachCallerClosesItsOwnClient() throws IOException {
        try (Relay proxy = proxy();
                RedisClient first = connect(proxy)) {
            connect(proxy).close();

            readSession(first);
        }
    }

    @Test
    @Stage(5)
    @DisplayName("after a busy moment and then a quiet period, no request fails, however many come at once")
    void noRequestFailsAfterAQuietPeriod() throws IOException, InterruptedException {
        try (Relay proxy = proxy();
                RedisClient client = connect(proxy)) {
            int size = fillThePool(client);

            // The proxy never hangs up on a client that keeps its connections busy, or closes them itself.
            var unused = proxyHungUp.await(2 * IDLE_LIMIT_MILLIS, MILLISECONDS);

            // Each loan stands for a request that is still running, so the next request gets another connection.
            List<Connection> loans = new ArrayList<>();
            readSession(client);
            while (loans.size() < size - 1) {
                loans.add(client.getPool().getResource());
                readSession(client);
            }
            loans.forEach(Connection::close);
        }
    }

    private RedisClient connect(Relay proxy) {
        return sessions.connect(new HostAndPort(proxy.host(), proxy.port()));
    }

    private static void readSession(RedisClient client) {
        assertThat(client.get("session:1")).isEqualTo("alice");
    }

    /** Returns how many connections it has opened. */
    private static int fillThePool(RedisClient client) {
        List<Connection> loans = new ArrayList<>();
        while (loans.size() < MOST_CONNECTIONS
                && loans.size() != client.getPool().getMaxTotal()) {
            loans.add(client.getPool().getResource());
        }
        loans.forEach(Connection::ping);
        loans.forEach(Connection::close);
        return loans.size();
    }

    @SuppressWarnings("AddressSelection") // a literal address
    private Relay proxy() throws IOException {
        ServerSocket listener = new ServerSocket(0, 0, InetAddress.getByName(Endpoint.LOOPBACK)) {
            @Override
            public Socket accept() throws IOException {
                Socket client = new ClosedWhenIdle();
                implAccept(client);
                client.setSoTimeout(IDLE_LIMIT_MILLIS);
                return client;
            }
        };
        return new Relay(redis, Duration.ZERO, listener);
    }

    private final class ClosedWhenIdle extends TappedSocket {
        @Override
        protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
            try {
                return wire.read(buffer, offset, length);
            } catch (SocketTimeoutException e) {
                close();
                proxyHungUp.countDown();
                throw e;
            }
        }
    }
}
