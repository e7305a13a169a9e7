package tinyjedis.lab.wire;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** A network between a client and a real Redis, on which replies can be slow or held up. */
public final class Relay implements Endpoint, AutoCloseable {
    private final Redis redis;
    private final Duration delay;
    private final Peer peer;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    public Relay(Redis redis) {
        this(redis, Duration.ZERO);
    }

    public Relay(Redis redis, Duration delay) {
        this(redis, delay, Endpoint.listen());
    }

    public Relay(Redis redis, Duration delay, ServerSocket listener) {
        this.redis = redis;
        this.delay = delay;
        peer = new Peer(listener, this::relay);
    }

    @Override
    public String host() {
        return peer.host();
    }

    @Override
    public int port() {
        return peer.port();
    }

    /** Requests still reach Redis, but no reply comes back until {@link #releaseReplies}. */
    public void holdReplies() {
        gate = new CountDownLatch(1);
    }

    public void releaseReplies() {
        gate.countDown();
    }

    private void relay(Socket client) throws IOException, InterruptedException {
        Socket server = redis.connect(Duration.ZERO);
        Background<Long> requests = Background.start(() -> forwardRequests(client, server));
        try (client;
                server) {
            byte[] buffer = new byte[8192];
            int count;
            while ((count = server.getInputStream().read(buffer)) > 0
                    && gate.await(Wait.DEADLINE.toSeconds(), SECONDS)) {
                Thread.sleep(delay.toMillis());
                client.getOutputStream().write(buffer, 0, count);
            }
        } finally {
            requests.result();
        }
    }

    private static long forwardRequests(Socket client, Socket server) {
        try (server) {
            return client.getInputStream().transferTo(server.getOutputStream());
        } catch (IOException e) {
            return -1; // either end hung up
        }
    }

    @Override
    public void close() {
        peer.close();
    }
}
