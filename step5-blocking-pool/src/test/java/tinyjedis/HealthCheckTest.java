package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.id;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.TappedSocket;

/** An error reply brings on the check as 500 ms of silence does, so all but the first test need not wait for it. */
class HealthCheckTest {
    private final Redis redis = ThrowawayRedis.forTest();

    /** This waits on the clock, as no gate can: silence is the very thing that the pool must notice. */
    @Test
    void aConnectionThatTheServerClosedAsIdleIsReplacedBeforeTheCommandIsSent() {
        try (Redis impatient = ThrowawayRedis.start("--timeout", "1");
                RedisClientPool pool = poolOn(impatient, 1)) {
            impatient.awaitGone(borrowAndAskId(pool));
            try (Client client = pool.getClient()) {
                assertThat(client.incr("counter")).isEqualTo(1);
            }
        }
    }

    @Test
    void aConnectionInSteadyUseIsNotChecked() {
        RecordingSocket socket = new RecordingSocket();
        try (RedisClientPool pool = poolOn(socket, Wait.DEADLINE)) {
            IntStream.range(0, 100).forEach(i -> borrowAndAskId(pool));
        }
        // Not zero, because a busy machine may pause this thread for half a second.
        assertThat(socket.writes()).filteredOn(write -> write.contains("PING")).hasSizeLessThan(10);
    }

    @Test
    void theCheckHasAShortTimeoutOfItsOwnAndThenRestoresTheConnections() {
        List<Integer> timeouts = new ArrayList<>();
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                timeouts.add(getSoTimeout());
                wire.write(bytes);
            }
        };
        try (RedisClientPool pool = poolOn(socket, Duration.ofSeconds(10))) {
            borrowAndEndOnAnError(pool);
            borrowAndAskId(pool);
        }
        assertThat(timeouts).as("CLIENT ID, the error, PING, CLIENT ID").containsExactly(10_000, 10_000, 500, 10_000);
    }

    @Test
    void aConnectionThatHasGoneSilentIsReplacedLongBeforeItsTimeout() {
        assertReplaced(Peer.answering("-ERR first\r\n"));
    }

    @Test
    void aServerThatForbidsPingIsAlive() {
        try (Redis strict = ThrowawayRedis.start();
                RedisClientPool pool = poolOn(strict, 1)) {
            strict.admin().aclSetUser("default", "-ping");
            assertThat(borrowAndEndOnAnError(pool)).isEqualTo(borrowAndEndOnAnError(pool));
        }
    }

    @Test
    void aFullServerIsQuotedAndItsSocketIsNotLentAgain() {
        try (Redis full = ThrowawayRedis.start();
                RedisClientPool pool = poolOn(full, 1)) {
            full.admin().configSet("maxclients", "1");
            try (Client alice = pool.getClient()) {
                assertThatThrownBy(alice::ping).hasMessageContaining("max number of clients reached");
            }
            full.admin().configSet("maxclients", "10");
            assertThat(borrowAndAskId(pool)).isPositive();
        }
    }

    @Test
    void aPeerThatAnswersTheCheckWithAnErrorAndHangsUpIsNotAlive() {
        assertReplaced(new Peer(socket -> {
            socket.getOutputStream().write(Bytes.utf8("-ERR first\r\n-ERR max number of clients reached\r\n"));
            socket.shutdownOutput();
        }));
    }

    /** The pool's first connection goes to the peer, and its second to Redis. */
    private void assertReplaced(Peer peer) {
        Queue<Endpoint> routes = new ArrayDeque<>(List.of(peer, redis));
        Connector connector = () -> new Connection(routes.remove().connect(Duration.ofHours(1)));
        try (peer;
                RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            try (Client alice = pool.getClient()) {
                assertThatThrownBy(alice::ping).hasMessage("ERR first");
            }
            assertThat(Background.start(() -> borrowAndAskId(pool)).result()).isPositive();
        }
    }

    @Test
    void afterAFailoverOneBorrowerSeesTheErrorAndNoOldConnectionIsLentAgain() {
        try (Redis old = ThrowawayRedis.start()) {
            AtomicReference<Redis> primary = new AtomicReference<>(old);
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(primary.get().connect()), 3, Duration.ZERO)) {
                Stream.generate(pool::getClient).limit(3).toList().forEach(Client::close);
                old.admin().replicaof(Endpoint.LOOPBACK, ThrowawayRedis.freePort());
                primary.set(redis);

                try (Client alice = pool.getClient()) {
                    assertThatThrownBy(() -> alice.incr("counter")).hasMessageStartingWith("READONLY");
                }
                List<Client> next = Stream.generate(pool::getClient).limit(3).toList();
                assertThat(next.stream().map(client -> client.incr("counter"))).containsExactly(1L, 2L, 3L);
                next.forEach(Client::close);
            }
        }
    }

    private static RedisClientPool poolOn(Redis server, int size) {
        return new RedisClientPool(server.host(), server.port(), size);
    }

    private RedisClientPool poolOn(Socket unconnected, Duration timeout) {
        return new RedisClientPool(() -> new Connection(redis.connect(unconnected, timeout)), 1, Duration.ZERO);
    }

    private static long borrowAndEndOnAnError(RedisClientPool pool) {
        try (Client client = pool.getClient()) {
            long id = id(client);
            assertThatThrownBy(() -> client.call("NONSENSE")).isInstanceOf(RedisErrorException.class);
            return id;
        }
    }
}
