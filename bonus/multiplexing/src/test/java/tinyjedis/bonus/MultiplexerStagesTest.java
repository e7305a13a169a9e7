package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;

import java.net.Socket;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.Connection;
import tinyjedis.RedisErrorException;
import tinyjedis.RedisException;
import tinyjedis.Reply;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;

/** What every multiplexer does while its connection works. {@link StoppingStagesTest} has the rest. */
class MultiplexerStagesTest {
    static final List<Caller> THREE_CALLERS = Caller.ALL.subList(0, 3);

    private final Redis redis = ThrowawayRedis.forTest();
    private final AtomicInteger connections = new AtomicInteger();

    @AutoClose
    private final Relay network = new Relay(redis);

    @BeforeEach
    void storeValues() {
        Race.storeValues(redis);
    }

    @Test
    @Stage(2)
    void oneThreadUsesItLikeAClient() {
        redis.admin().rpush("list", "a");
        try (MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            assertThat(client.set("猴", "猴子")).as("set").isEqualTo("OK");
            assertThat(client.get("猴")).as("get").isEqualTo("猴子");
            assertThat(client.get("nobody")).as("get, of a missing key").isNull();
            assertThatThrownBy(() -> client.get("list"), "get, with an error reply")
                    .isInstanceOf(RedisErrorException.class);
            assertThatThrownBy(() -> client.call("INCR", "猴"), "call, with an error reply")
                    .isInstanceOf(RedisErrorException.class);
            assertThat(client.call("STRLEN", "猴")).as("call").isEqualTo(new Reply.Int(6));
        }
    }

    @Test
    @Stage(3)
    @DisplayName("Bob's and Carol's requests reach Redis while the network holds up Alice's reply")
    void aRequestLeavesWhileAnotherIsUnanswered() {
        try (MultiplexedClient client = clientOnTheNetwork()) {
            List<Background<String>> calls = unansweredCalls(client);

            network.releaseReplies();

            assertThat(calls.stream().map(Background::result))
                    .as("Alice's, Bob's and Carol's replies")
                    .containsExactly("kiwi", "plum", "lime");
            assertThat(connections.get()).as("connections opened").isEqualTo(1);
        }
    }

    @Test
    @Stage(4)
    @DisplayName(
            "Alice, the first of three waiting callers, is interrupted. She leaves at once, which she cannot do from a socket's read, and nobody gets her reply")
    void theFirstCallerGivesUp() {
        assertGivingUpShiftsNoReply(ALICE);
    }

    @Test
    @Stage(4)
    @DisplayName(
            "Bob, the second of three waiting callers, is interrupted. He leaves at once, and nobody gets his reply")
    void theSecondCallerGivesUp() {
        assertGivingUpShiftsNoReply(BOB);
    }

    @Test
    @Stage(4)
    @DisplayName(
            "Carol, the last of three waiting callers, is interrupted. She leaves at once, and nobody gets her reply")
    void theLastCallerGivesUp() {
        assertGivingUpShiftsNoReply(THREE_CALLERS.get(2));
    }

    private void assertGivingUpShiftsNoReply(Caller leaver) {
        try (MultiplexedClient client = clientOnTheNetwork()) {
            List<Background<String>> calls = unansweredCalls(client);
            Background<String> leaving = calls.get(leaver.number() - 1);

            leaving.interrupt();
            assertThatThrownBy(leaving::result, leaver.name() + "'s call").isInstanceOf(RedisException.class);
            network.releaseReplies();

            for (Caller caller : THREE_CALLERS) {
                if (!caller.equals(leaver)) {
                    assertThat(calls.get(caller.number() - 1).result())
                            .as("%s's reply, after %s has left", caller.name(), leaver.name())
                            .isEqualTo(caller.value());
                }
            }
            assertGetsOwnValue(Caller.ALL.get(3), client);
        }
    }

    @Test
    @Stage(4)
    @DisplayName("a connection that is quiet for longer than its timeout still works")
    void aQuietConnectionDoesNotTimeOut() throws InterruptedException {
        QuietSocket socket = new QuietSocket(redis);
        try (MultiplexedClient client = new MultiplexedClient(() -> new Connection(socket))) {
            assertGetsOwnValue(ALICE, client);

            socket.assertSurvivesSilence();

            assertGetsOwnValue(BOB, client);
        }
    }

    private MultiplexedClient clientOnTheNetwork() {
        return new MultiplexedClient(() -> {
            connections.incrementAndGet();
            return new Connection(new Socket(network.host(), network.port()));
        });
    }

    static String assertGetsOwnValue(Caller caller, MultiplexedClient client) {
        String value = client.get(caller.key());
        assertThat(value).as("%s's GET", caller.name()).isEqualTo(caller.value());
        return value;
    }

    /** Returns once Redis has run each caller's GETSET, whose reply is held up. It is the caller's value. */
    private List<Background<String>> unansweredCalls(MultiplexedClient client) {
        storeValues();
        network.holdReplies();
        return THREE_CALLERS.stream().map(caller -> unanswered(caller, client)).toList();
    }

    private Background<String> unanswered(Caller caller, MultiplexedClient client) {
        Background<String> call = Background.start(
                caller.name(),
                () -> client.call("GETSET", caller.key(), "asked").asText());
        Wait.until(
                caller.name() + "'s request", () -> "asked".equals(redis.admin().get(caller.key())));
        return call;
    }
}
