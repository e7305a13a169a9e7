package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.Connection;
import tinyjedis.PlatformSockets;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;

class ReconnectingTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void aConnectionThatTheServerClosedAsIdleIsReplacedBeforeTheCommandIsSent() {
        try (Redis impatient = ThrowawayRedis.start("--timeout", "1");
                MultiplexedClient client = new MultiplexedClient(impatient.host(), impatient.port())) {
            impatient.awaitGone(id(client));

            assertThat(client.call("INCR", "counter").asLong()).isEqualTo(1);
        }
    }

    @Test
    void aConnectionThatAnswersTheCheckIsKept() {
        try (MultiplexedClient client = startingOn(redis.connect())) {
            long id = id(client);
            provokeACheck(client);

            assertThat(id(client)).isEqualTo(id);
        }
    }

    /** The socket has no timeout, so only the check's own limit can end this test. */
    @Test
    void aConnectionThatHasGoneSilentIsReplacedWithoutWaitingForItsTimeout() {
        try (Relay network = new Relay(redis);
                MultiplexedClient client = startingOn(network.connect(Duration.ZERO))) {
            provokeACheck(client);
            network.holdReplies();

            assertThat(client.call("INCR", "counter").asLong()).isEqualTo(1);
        }
    }

    @Test
    void afterAFailoverOneCallSeesTheErrorAndTheNextReachesTheNewPrimary() {
        try (Redis demoted = ThrowawayRedis.start();
                Peer silentPrimary = new Peer(socket -> {});
                MultiplexedClient client = startingOn(demoted.connect())) {
            client.set("ant", "before");
            demoted.admin().replicaof(silentPrimary.host(), silentPrimary.port());

            assertThatThrownBy(() -> client.set("ant", "refused"))
                    .isInstanceOf(RedisErrorException.class)
                    .hasMessageStartingWith("READONLY");
            client.set("ant", "after");
            assertThat(redis.admin().get("ant")).isEqualTo("after");
        }
    }

    @Test
    void aReplicaThatHasLostItsPrimaryIsLeftToo() {
        try (Redis demoted = ThrowawayRedis.start("--replica-serve-stale-data", "no");
                Peer silentPrimary = new Peer(socket -> {});
                MultiplexedClient client = startingOn(demoted.connect())) {
            demoted.admin().replicaof(silentPrimary.host(), silentPrimary.port());

            assertThatThrownBy(() -> client.get("ant")).hasMessageStartingWith("MASTERDOWN");
            assertThat(client.get("ant")).isNull();
        }
    }

    @ParameterizedTest
    @FieldSource("tinyjedis.FailoverErrors#WRAPPED")
    void aProxysOrAScriptsWordOfAFailoverCountsToo(String error) {
        try (Peer proxy = Peer.answering("-" + error + "\r\n+PONG\r\n+OK\r\n");
                MultiplexedClient client = startingOn(proxy.connect())) {
            assertThatThrownBy(() -> client.set("ant", "refused")).hasMessage(error);

            client.set("ant", "after");

            assertThat(redis.admin().get("ant")).isEqualTo("after");
        }
    }

    @Test
    void anErrorThatOnlyQuotesReadonlyIsNoFailover() {
        try (MultiplexedClient client = startingOn(redis.connect())) {
            long id = id(client);

            assertThatThrownBy(() -> client.call("NONSENSE", "READONLY ")).hasMessageContaining("READONLY ");
            assertThatThrownBy(() -> client.call("EVAL", "error('-READONLY ')", "0"))
                    .hasMessageContaining("READONLY ");

            assertThat(id(client)).isEqualTo(id);
        }
    }

    /** The reader meets the failure first. The writer meets it later, when Alice may already be trying again. */
    @Test
    void aCallMadeAfterAFailureGetsANewConnection() throws IOException {
        CompletableFuture<Void> bobMayLeave = new CompletableFuture<>();
        CompletableFuture<Void> aliceHasLeft = new CompletableFuture<>();
        CompletableFuture<Thread> reader = new CompletableFuture<>();
        Socket socket = new TappedSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
                reader.complete(Thread.currentThread());
                return wire.read(buffer, offset, length);
            }

            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                if (!aliceHasLeft.complete(null)) { // her request is lost, so no reply comes
                    bobMayLeave.join();
                    wire.write(bytes);
                }
            }
        };
        try (MultiplexedClient client = startingOn(redis.connect(socket, Wait.DEADLINE))) {
            Background<String> alice = Background.start(() -> {
                assertThatThrownBy(client::ping).isInstanceOf(RedisConnectionException.class);
                return client.ping();
            });
            Wait.until("Alice's request to leave", aliceHasLeft::isDone);
            Background<String> bob = Background.start(() -> client.get("bob"));
            Wait.until("the writer to take Bob's call", () -> bobMayLeave.getNumberOfDependents() == 1);

            socket.shutdownOutput(); // Redis then closes the connection, which ends the read
            Wait.until(
                    "the reader to fail",
                    () -> socket.isClosed() && reader.join().getState() == Thread.State.WAITING);
            alice.awaitParked();
            bobMayLeave.complete(null);

            assertThat(alice.result()).isEqualTo("PONG");
            assertThatThrownBy(bob::result).isInstanceOf(RedisConnectionException.class);
        }
    }

    @Test
    void nothingConnectsAfterACloseThatComesDuringTheCheck() {
        AtomicInteger connects = new AtomicInteger();
        Set<Thread> writers = ConcurrentHashMap.newKeySet();
        RecordingSocket socket = new RecordingSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                writers.add(Thread.currentThread());
                super.write(wire, bytes);
            }
        };
        try (Relay network = new Relay(redis)) {
            MultiplexedClient client = new MultiplexedClient(() -> new Connection(
                    connects.incrementAndGet() == 1 ? network.connect(socket, Wait.DEADLINE) : redis.connect()));
            provokeACheck(client);
            network.holdReplies();
            Background<String> alice = Background.start(() -> client.get("ant"));
            Wait.until("the PING to leave", () -> socket.writes().size() == 2);

            client.close();

            assertThatThrownBy(alice::result).hasMessage("this client is closed");
            writers.forEach(Background::join);
            assertThat(connects).hasValue(1);
        }
    }

    @Test
    void aReplyThatComesAfterTheTimeoutReachesNobody() {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        try (Relay network = new Relay(redis);
                MultiplexedClient client = startingOn(network.connect(Duration.ofMillis(100)))) {
            network.holdReplies();
            assertThatThrownBy(() -> client.get("alice")).hasMessageContaining("timed out");

            network.releaseReplies();

            assertThat(client.get("bob")).isEqualTo("plum");
        }
    }

    @Test
    void aWriteToAPeerThatNeverReadsTimesOut() throws Exception {
        PlatformSockets.assumeCloseEndsABlockedWrite();
        try (Peer deaf = new Peer(socket -> {});
                MultiplexedClient client = startingOn(deaf.connect(Duration.ofMillis(100)))) {
            Background<String> large = Background.start(() -> client.set(new byte[1], new byte[32_000_000]));

            assertThatThrownBy(large::result).hasMessageContaining("timed out");
            assertThat(client.set("ant", "six")).isEqualTo("OK");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"write", "read"})
    void anErrorInMidCommandFailsTheCallAndItsReplyReachesNobody(String failing) {
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                wire.write(bytes);
                if (failing.equals("write")) {
                    throw new OutOfMemoryError("pretended");
                }
            }

            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) {
                throw new OutOfMemoryError("pretended");
            }
        };
        try (MultiplexedClient client = startingOn(redis.connect(socket, Wait.DEADLINE))) {
            assertThatThrownBy(() -> client.call("ECHO", "first"))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasRootCauseInstanceOf(OutOfMemoryError.class);

            assertThat(client.call("ECHO", "second").asText()).isEqualTo("second");
            assertThat(socket.isClosed()).isTrue();
        }
    }

    /** Any later connection goes straight to {@link #redis}. */
    private MultiplexedClient startingOn(Socket first) {
        AtomicReference<Socket> unused = new AtomicReference<>(first);
        return new MultiplexedClient(() -> new Connection(unused.getAndSet(null) == null ? redis.connect() : first));
    }

    /** An error reply ends the trust in a connection, just as silence does. */
    private static void provokeACheck(MultiplexedClient client) {
        assertThatThrownBy(() -> client.call("NONSENSE")).isInstanceOf(RedisErrorException.class);
    }

    private static long id(MultiplexedClient client) {
        return client.call("CLIENT", "ID").asLong();
    }
}
