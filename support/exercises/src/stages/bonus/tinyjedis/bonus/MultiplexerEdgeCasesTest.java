package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.bonus.MultiplexerStagesTest.THREE_CALLERS;
import static tinyjedis.bonus.MultiplexerStagesTest.assertGetsOwnValue;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;

import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.Connection;
import tinyjedis.RedisException;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Gate;
import tinyjedis.lab.stages.NewThreads;
import tinyjedis.lab.stages.Overlap;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

/** Sizes, numbers and overlapping calls, while the connection works. */
class MultiplexerEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Gate connecting = new Gate();
    private final AtomicInteger connections = new AtomicInteger();

    @AutoClose
    private final Relay network = new Relay(redis);

    @BeforeEach
    void storeValues() {
        Race.storeValues(redis);
    }

    @Test
    @Stage(2)
    void aLargeValueIsSentWhole() {
        try (MultiplexedClient client = clientOf(redis)) {
            client.set("large", "x".repeat(2_000_000));
        }

        assertThat(redis.admin().strlen("large")).as("STRLEN").isEqualTo(2_000_000);
    }

    @Test
    @Stage(2)
    @DisplayName("two clients are open at once, and each gets its own replies")
    void twoClientsShareNothing() {
        try (MultiplexedClient alices = clientOf(redis);
                MultiplexedClient bobs = clientOf(redis)) {
            for (int round = 0; round < 5; round++) {
                assertGetsOwnValue(ALICE, alices);
                assertGetsOwnValue(ALICE, alices);
                assertGetsOwnValue(BOB, bobs);
            }
        }

        assertThat(connections.get()).as("connections opened").isEqualTo(2);
    }

    @Test
    @Stage(2)
    @DisplayName("Alice and Bob make the first two calls at the same moment, and only one connection is opened")
    void theFirstCallsShareOneConnection() {
        try (MultiplexedClient client = clientOf(redis)) {
            connecting.shut(); // it holds nobody if the constructor has connected
            NewThreads callers = new NewThreads();
            Background<String> alice = Background.start("Alice", () -> assertGetsOwnValue(ALICE, client));
            Background<String> bob = Background.start("Bob", () -> assertGetsOwnValue(BOB, client));
            callers.awaitRest();
            int opened = connections.get();
            connecting.open();

            assertThat(opened).as("calls of the connector").isLessThanOrEqualTo(1);
            alice.result();
            bob.result();
        }
    }

    @Test
    @Stage(2)
    @DisplayName("Bob calls in the middle of Alice's call, and each gets their own reply, on one connection")
    void callsThatOverlapGetTheirOwnReplies() {
        Overlap.atEveryPlace(overlap -> {
            connections.set(0);
            try (MultiplexedClient client = clientOf(redis)) {
                overlap.run(() -> assertGetsOwnValue(ALICE, client), () -> assertGetsOwnValue(BOB, client));
            }
            assertThat(connections.get()).as("connections opened").isEqualTo(1);
        });
    }

    @Test
    @Stage(2)
    @DisplayName("in a stress test, every thread gets its own reply, and there is only one connection")
    void everyThreadGetsItsOwnReply() throws Exception {
        try (MultiplexedClient client = clientOf(redis)) {
            Stress.repeat(caller -> assertGetsOwnValue(caller, client));
        }

        assertThat(connections.get()).as("connections opened").isEqualTo(1);
    }

    @Test
    @Stage(3)
    @DisplayName("300 calls wait for their replies at once, and each then gets its own")
    void manyCallsMayBeUnanswered() {
        try (MultiplexedClient client = clientOf(network)) {
            network.holdReplies();
            NewThreads callers = new NewThreads();
            List<Background<String>> calls = IntStream.range(0, 300)
                    .mapToObj(number -> THREE_CALLERS.get(number % 3))
                    .map(caller -> Background.start(caller.name(), () -> assertGetsOwnValue(caller, client)))
                    .toList();
            callers.awaitRest();

            network.releaseReplies();

            calls.forEach(Background::result);
        }
    }

    @Test
    @Stage(4)
    @DisplayName("a call throws because an argument is null, and the next call still gets its own reply")
    void aCallThatCannotBeEncodedShiftsNoReply() {
        try (MultiplexedClient client = clientOf(redis)) {
            assertThatThrownBy(() -> client.set("nothing", null), "set, with a null value")
                    .isInstanceOf(RuntimeException.class);

            assertGetsOwnValue(ALICE, client);
        }
    }

    @Test
    @Stage(4)
    @DisplayName("Alice is interrupted at some point of her call, and the next caller still gets the right reply")
    void anInterruptAtAnyPointShiftsNoReply() {
        Overlap.atEveryPlace(overlap -> {
            try (MultiplexedClient client = clientOf(redis)) {
                assertGetsOwnValue(BOB, client);
                CompletableFuture<Thread> alice = new CompletableFuture<>();

                overlap.run(
                        () -> {
                            alice.complete(Thread.currentThread());
                            getUnlessInterrupted(client);
                        },
                        () -> alice.thenAccept(Thread::interrupt).join());

                assertGetsOwnValue(BOB, client);
            }
        });
    }

    private static void getUnlessInterrupted(MultiplexedClient client) {
        try {
            assertGetsOwnValue(ALICE, client);
        } catch (RedisException e) {
            // The interrupt came before the reply.
        }
    }

    private MultiplexedClient clientOf(Endpoint server) {
        return new MultiplexedClient(() -> {
            connections.incrementAndGet();
            connecting.pass();
            return new Connection(new Socket(server.host(), server.port()));
        });
    }
}
