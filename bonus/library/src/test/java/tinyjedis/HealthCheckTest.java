package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.id;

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
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.TappedSocket;

/** The pool checks a connection after 500 ms of silence, or after an error. Most tests use an error, to save time. */
class HealthCheckTest {
    private final Redis redis = ThrowawayRedis.forTest();

    /** This test really waits, because the pool must notice that time has passed. */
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
        redis.assumeVersion("6.0", "ACL");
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
                Throwable refusal = catchThrowable(alice::ping);
                assertThat(refusal).isInstanceOf(RedisException.class);
                if (OS.LINUX.isCurrentOs()) { // other systems may discard the reason when the server hangs up
                    assertThat(refusal).hasMessageContaining("max number of clients reached");
                }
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

    @ParameterizedTest
    @CsvSource({"INCR, READONLY", "GET, MASTERDOWN"})
    void afterAFailoverOneBorrowerSeesTheErrorAndNoOldConnectionIsLentAgain(String command, String error) {
        try (Redis old = ThrowawayRedis.start()) {
            AtomicReference<Redis> primary = new AtomicReference<>(old);
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(primary.get().connect()), 3, Duration.ZERO)) {
                Stream.generate(pool::getClient).limit(3).toList().forEach(Client::close);
                makeAReplicaWithNoPrimary(old);
                primary.set(redis);

                try (Client alice = pool.getClient()) {
                    assertThatThrownBy(() -> alice.call(command, "counter")).hasMessageStartingWith(error);
                }
                List<Client> next = Stream.generate(pool::getClient).limit(3).toList();
                assertThat(next.stream().map(client -> client.incr("counter"))).containsExactly(1L, 2L, 3L);
                next.forEach(Client::close);
            }
        }
    }

    @ParameterizedTest
    @FieldSource("tinyjedis.FailoverErrors#WRAPPED")
    void aProxysOrAScriptsWordOfAFailoverCountsToo(String error) {
        try (Peer proxy = Peer.answering("-" + error + "\r\n+PONG\r\n+OK\r\n")) {
            Queue<Endpoint> servers = new ArrayDeque<>(List.of(proxy, redis));
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(servers.remove().connect()), 1, Duration.ZERO)) {
                try (Client alice = pool.getClient()) {
                    assertThatThrownBy(() -> alice.set("ant", "refused")).hasMessage(error);
                }
                try (Client bob = pool.getClient()) {
                    bob.set("ant", "after");
                }
                assertThat(redis.admin().get("ant")).isEqualTo("after");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"call", "pcall"})
    void aScriptThatWritesToAReplicaShowsTheFailoverToo(String function) {
        String script = "return redis." + function + "('INCR', KEYS[1])";
        try (Redis old = ThrowawayRedis.start()) {
            old.admin().replicaof(Endpoint.LOOPBACK, ThrowawayRedis.freePort());
            Queue<Redis> servers = new ArrayDeque<>(List.of(old, redis));
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(servers.remove().connect()), 1, Duration.ZERO)) {
                try (Client alice = pool.getClient()) {
                    assertThatThrownBy(() -> alice.call("EVAL", script, "1", "counter"))
                            .hasMessageContaining("READONLY");
                }
                try (Client bob = pool.getClient()) {
                    assertThat(bob.call("EVAL", script, "1", "counter").asLong())
                            .isEqualTo(1);
                }
            }
        }
    }

    @Test
    void aConnectionWhoseCheckIsAnsweredWithMasterdownIsNotLent() {
        redis.assumeVersion("7.0", "MASTERDOWN as the reply to a PING");
        try (Redis old = ThrowawayRedis.start()) {
            Queue<Redis> servers = new ArrayDeque<>(List.of(old, redis));
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(servers.remove().connect()), 1, Duration.ZERO)) {
                borrowAndEndOnAnError(pool);
                makeAReplicaWithNoPrimary(old);

                try (Client client = pool.getClient()) {
                    assertThat(client.incr("counter")).isEqualTo(1);
                }
            }
        }
    }

    /** It then answers a write with READONLY, and a read or a PING with MASTERDOWN. */
    private static void makeAReplicaWithNoPrimary(Redis server) {
        server.admin().configSet("replica-serve-stale-data", "no");
        server.admin().replicaof(Endpoint.LOOPBACK, ThrowawayRedis.freePort());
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
