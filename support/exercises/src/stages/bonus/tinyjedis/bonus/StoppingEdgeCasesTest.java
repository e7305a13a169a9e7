package tinyjedis.bonus;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.bonus.StoppingStagesTest.FOUR_CALLERS;
import static tinyjedis.bonus.StoppingStagesTest.assertFails;
import static tinyjedis.bonus.StoppingStagesTest.clientOf;
import static tinyjedis.bonus.StoppingStagesTest.failingCall;
import static tinyjedis.bonus.StoppingStagesTest.sentCalls;
import static tinyjedis.bonus.StoppingStagesTest.unansweredClient;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;
import tinyjedis.RedisConnectionException;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.FaultyNetwork;
import tinyjedis.lab.stages.Gate;
import tinyjedis.lab.stages.NewThreads;
import tinyjedis.lab.stages.Overlap;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.stages.ThreadLeak;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** A failure or a close at each awkward moment. */
class StoppingEdgeCasesTest {
    private static final Caller CAROL = Caller.ALL.get(2);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(4)
    @DisplayName("a write fails while more calls wait to be sent, and all of them and a later one throw")
    void aFailedWriteLeavesNobodyWaiting() {
        for (int successes : List.of(0, 1)) {
            FaultyNetwork network = new FaultyNetwork(redis);
            try (MultiplexedClient client = unansweredClient(network)) {
                List<Background<?>> calls = unsentCalls(client, network, RedisConnectionException.class);

                network.failWritesAfter(successes);
                network.writes().open();

                calls.forEach(Background::result);
                assertFails(ALICE, client, RedisConnectionException.class);
            }
        }
    }

    @Test
    @Stage(4)
    @DisplayName("the connector throws, and so does the constructor or the first call")
    void aFailureToConnectLeavesNobodyWaiting() {
        assertThatThrownBy(() -> {
                    try (MultiplexedClient client = new MultiplexedClient(() -> {
                        throw new IOException("the network is down");
                    })) {
                        client.get("alice");
                    }
                })
                .isInstanceOf(RedisConnectionException.class);
    }

    @Test
    @Stage(4)
    @DisplayName("four calls wait for their replies, and all throw when the client is closed")
    void closingFailsTheCallsThatWereSent() {
        FaultyNetwork network = new FaultyNetwork(redis);
        MultiplexedClient client = unansweredClient(network);
        List<Background<?>> calls = sentCalls(client, network, RuntimeException.class);

        network.readEnds().shut(); // so that the reader cannot fail the calls before close() has ended it
        closeAndThenOpen(client, network.readEnds());

        calls.forEach(Background::result);
        network.awaitAllClosed();
    }

    @Test
    @Stage(4)
    @DisplayName("four calls wait to be sent, and all throw when the client is closed")
    void closingFailsTheCallsThatWereNotSent() {
        FaultyNetwork network = new FaultyNetwork(redis);
        MultiplexedClient client = unansweredClient(network);
        List<Background<?>> calls = unsentCalls(client, network, RuntimeException.class);

        closeAndThenOpen(client, network.writes());

        calls.forEach(Background::result);
    }

    @Test
    @Stage(4)
    @DisplayName("close() ends the client's threads, daemon threads too")
    void closingEndsTheThreads() {
        ThreadLeak.assertNone(() -> {
            MultiplexedClient client = clientOf(new FaultyNetwork(redis));
            client.get("alice");
            return close(client);
        });
    }

    @Test
    @Stage(4)
    @DisplayName("close() ends the client's threads after the connection has failed, too")
    void closingEndsTheThreadsAfterAFailure() {
        ThreadLeak.assertNone(() -> {
            FaultyNetwork network = new FaultyNetwork(redis);
            MultiplexedClient client = unansweredClient(network);
            Background<?> alice = failingCall(ALICE, client, RedisConnectionException.class);
            network.awaitDroppedRequest(ALICE);
            network.hangUp();
            alice.result();
            return close(client);
        });
    }

    @Test
    @Stage(4)
    @DisplayName("Alice calls just as Redis hangs up, and her call throws")
    void aCallThatRacesAFailedReadThrows() {
        Overlap.atEveryPlace(overlap -> {
            FaultyNetwork network = new FaultyNetwork(redis);
            try (MultiplexedClient client = unansweredClient(network)) {
                Background<?> carol = failingCall(CAROL, client, RedisConnectionException.class);
                network.awaitDroppedRequest(CAROL);

                overlap.run(() -> assertFails(ALICE, client, RedisConnectionException.class), network::hangUp);

                carol.result();
            }
        });
    }

    @Test
    @Stage(4)
    @DisplayName("Alice calls just as Bob's write fails, and both calls throw")
    void aCallThatRacesAFailedWriteThrows() {
        Overlap.atEveryPlace(overlap -> {
            FaultyNetwork network = new FaultyNetwork(redis);
            try (MultiplexedClient client = unansweredClient(network)) {
                network.failWritesAfter(0);

                overlap.run(
                        () -> assertFails(ALICE, client, RedisConnectionException.class),
                        () -> assertFails(BOB, client, RedisConnectionException.class));
            }
        });
    }

    @Test
    @Stage(4)
    @DisplayName("Alice calls just as Bob closes the client: her call throws, and no socket stays open")
    void aCallThatRacesClosingThrows() {
        Overlap.atEveryPlace(overlap -> {
            FaultyNetwork network = new FaultyNetwork(redis);
            MultiplexedClient client = unansweredClient(network);

            overlap.run(() -> assertFails(ALICE, client, RuntimeException.class), client::close);

            network.awaitAllClosed();
        });
    }

    @Test
    @Stage(4)
    @DisplayName("in a stress test, the client is closed while four threads use it, and nobody is left waiting")
    void closingABusyClientLeavesNobodyWaiting() throws InterruptedException {
        for (int round = 0; round < 60; round++) {
            MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port());
            CountDownLatch replies = new CountDownLatch(8);
            List<Background<Throwable>> callers = FOUR_CALLERS.stream()
                    .map(caller -> Background.start(caller.name(), () -> getUntilItThrows(client, replies)))
                    .toList();
            assertThat(replies.await(Wait.DEADLINE.toSeconds(), SECONDS))
                    .as("whether the first replies came")
                    .isTrue();

            client.close();

            callers.forEach(Background::result);
        }
    }

    private static Throwable getUntilItThrows(MultiplexedClient client, CountDownLatch replies) {
        return assertThatThrownBy(() -> {
                    while (true) {
                        client.get("alice");
                        replies.countDown();
                    }
                })
                .isInstanceOf(RuntimeException.class)
                .actual();
    }

    @Test
    @Stage(4)
    @DisplayName("in a stress test, Redis keeps hanging up, and each call throws or gets its own reply")
    void reconnectingShiftsNoReply() throws Exception {
        Race.storeValues(redis);
        try (MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            Stress.repeat(caller -> {
                for (int call = 0; call < 3; call++) {
                    assertGetsOwnValueOrFails(caller, client);
                }
                if (caller.equals(ALICE)) {
                    redis.admin().clientKill(new ClientKillParams().type(ClientType.NORMAL));
                }
            });
        }
    }

    private static void assertGetsOwnValueOrFails(Caller caller, MultiplexedClient client) {
        try {
            assertThat(client.get(caller.key())).as("%s's GET", caller.name()).isEqualTo(caller.value());
        } catch (RedisConnectionException e) {
            // Reconnecting is not asked.
        }
    }

    /** Opens the gate once close() has gone as far as it can. It may wait for the thread that is held there. */
    private static void closeAndThenOpen(MultiplexedClient client, Gate gate) {
        NewThreads closing = new NewThreads();
        Background<?> erin = Background.start("Erin", () -> close(client));
        closing.awaitRest();
        gate.open();
        erin.result();
    }

    private static MultiplexedClient close(MultiplexedClient client) {
        client.close();
        return client;
    }

    /** Returns once the first call's write is held at the network's gate, with the other calls behind it. */
    private static List<Background<?>> unsentCalls(
            MultiplexedClient client, FaultyNetwork network, Class<? extends Throwable> failure) {
        network.writes().shut();
        NewThreads callers = new NewThreads();
        List<Background<?>> calls = new ArrayList<>();
        for (Caller caller : FOUR_CALLERS) {
            calls.add(failingCall(caller, client, failure));
            network.writes().awaitHeld(1);
        }
        callers.awaitRest();
        return calls;
    }
}
