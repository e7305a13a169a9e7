package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.visible;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tinyjedis.Connection;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.Reply;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;

/** In each test Alice's GET is on its way and its reply is held up, so later callers have to queue. */
class WaitingCallersTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Relay network = new Relay(redis);
    private final List<String> writes = new CopyOnWriteArrayList<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final MultiplexedClient client = new MultiplexedClient(this::connect);
    private volatile boolean holdAgainAtNextWrite;
    private Background<String> alice;

    private Connection connect() {
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                if (holdAgainAtNextWrite) {
                    holdAgainAtNextWrite = false;
                    network.holdReplies();
                }
                wire.write(bytes);
                writes.add(visible(bytes));
            }
        };
        sockets.add(socket);
        return new Connection(network.connect(socket, Wait.DEADLINE));
    }

    @BeforeEach
    void holdUpAlice() {
        redis.admin().mset("alice", "kiwi", "bob", "plum", "carol", "lime");
        network.holdReplies();
        alice = Background.start(() -> client.get("alice"));
        alice.awaitSocketRead();
    }

    @AfterEach
    void close() {
        client.close();
        network.close();
    }

    @Test
    void callersWhoQueuedShareOneWriteAndEachGetsItsOwnReply() {
        Background<String> bob = queue(() -> client.get("bob"));
        Background<String> carol = queue(() -> client.get("carol"));

        network.releaseReplies();

        assertThat(List.of(alice.result(), bob.result(), carol.result())).containsExactly("kiwi", "plum", "lime");
        assertThat(writes).hasSize(2).last().asString().containsSubsequence("bob", "carol");
    }

    @Test
    void anErrorReplyReachesOnlyItsOwnCaller() {
        Background<Reply> bob = queue(() -> client.call("INCR", "bob"));
        Background<String> carol = queue(() -> client.get("carol"));

        network.releaseReplies();

        assertThatThrownBy(bob::result).isInstanceOf(RedisErrorException.class);
        assertThat(carol.result()).isEqualTo("lime");
    }

    @Test
    void aCallerInterruptedInTheQueueLeavesAtOnceWithItsFlagAndSendsNothing() {
        Background<Boolean> bob = queue(() -> {
            assertThatThrownBy(() -> client.set("bob", "changed")).hasMessageContaining("interrupted");
            return Thread.currentThread().isInterrupted();
        });
        Background<String> carol = queue(() -> client.get("carol"));

        bob.interrupt();
        assertThat(bob.result()).isTrue();
        network.releaseReplies();

        assertThat(carol.result()).isEqualTo("lime");
        assertThat(client.get("bob")).isEqualTo("plum");
    }

    @Test
    void aCallerInterruptedAfterItsRequestLeftShiftsNoReply() {
        Background<String> bob = queue(() -> client.get("bob"));
        Background<String> carol = queue(() -> client.get("carol"));
        Background<String> dave = queue(() -> client.get("alice"));
        letOnlyAliceFinish();

        carol.interrupt();
        assertThatThrownBy(carol::result).hasMessageContaining("interrupted");
        network.releaseReplies();

        assertThat(List.of(bob.result(), dave.result())).containsExactly("plum", "kiwi");
        assertThat(client.get("bob")).isEqualTo("plum");
    }

    @Test
    void anInterruptedCarrierStillDeliversItsBatch() {
        Background<String> bob = queue(() -> client.get("bob"));
        Background<String> carol = queue(() -> client.get("carol"));
        letOnlyAliceFinish();

        bob.interrupt();
        network.releaseReplies();

        assertThat(List.of(bob.result(), carol.result())).containsExactly("plum", "lime");
    }

    @Test
    void aBrokenConnectionFailsEveryCallResendsNothingAndTheNextCallReconnects() throws IOException {
        Background<Reply> bob = queue(() -> client.call("INCR", "counter"));
        Background<Reply> carol = queue(() -> client.call("INCR", "counter"));
        letOnlyAliceFinish();
        Background<Reply> dave = queue(() -> client.call("INCR", "counter"));
        Wait.until("both to be counted", () -> "2".equals(redis.admin().get("counter")));

        sockets.get(0).shutdownInput();

        for (Background<Reply> caller : List.of(bob, carol, dave)) {
            assertThatThrownBy(caller::result).isInstanceOf(RedisConnectionException.class);
        }
        network.releaseReplies();
        assertThat(client.get("counter")).isEqualTo("2");
    }

    @Test
    void aReplyThatComesAfterTheTimeoutReachesNobody() {
        AtomicReference<Duration> timeout = new AtomicReference<>(Duration.ofMillis(100));
        try (MultiplexedClient hasty = new MultiplexedClient(
                () -> new Connection(network.connect(new Socket(), timeout.getAndSet(Wait.DEADLINE))))) {
            assertThatThrownBy(() -> hasty.get("alice")).hasMessageContaining("timed out");

            network.releaseReplies();

            assertThat(hasty.get("bob")).isEqualTo("plum");
        }
    }

    @Test
    void closingFailsTheCarrierAndTheQueue() {
        Background<String> bob = queue(() -> client.get("bob"));

        client.close();

        assertThatThrownBy(alice::result).isInstanceOf(RedisConnectionException.class);
        assertThatThrownBy(bob::result).isInstanceOf(RedisConnectionException.class);
        assertThat(sockets).hasSize(1);
    }

    private static <T> Background<T> queue(Callable<T> call) {
        return Background.start(call).awaitParked();
    }

    /** Afterwards the queued callers' batch is on its way, and its replies are held up. */
    private void letOnlyAliceFinish() {
        holdAgainAtNextWrite = true;
        network.releaseReplies();
        assertThat(alice.result()).isEqualTo("kiwi");
        Wait.until("the second write", () -> writes.size() == 2);
    }
}
