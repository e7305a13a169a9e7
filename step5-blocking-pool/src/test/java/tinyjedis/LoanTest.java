package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.id;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

class LoanTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(() -> new Connection(redis.connect()), 1, Duration.ZERO);

    @Test
    void aStaleClientCannotTouchTheNextBorrower() {
        Client alice = pool.getClient();
        alice.close();
        try (Client bob = pool.getClient()) {
            alice.close();
            pool.returnClient(alice);
            assertThatThrownBy(() -> alice.call("SELECT", "1")).isInstanceOf(IllegalStateException.class);

            assertThatThrownBy(pool::getClient).isInstanceOf(PoolTimeoutException.class);
            assertThat(bob.call("CLIENT", "INFO").asText()).contains(" db=0 ");
        }
    }

    @Test
    void aClientClosedInTheMiddleOfACommandDoesNotPassItsConnectionOn() {
        Client alice = pool.getClient();
        long alicesId = id(alice);
        Background<Reply> command = Background.start(() -> alice.call("BLPOP", "nothing", "0"));
        command.awaitSocketRead();

        alice.close();

        assertThatThrownBy(command::result).isInstanceOf(RedisConnectionException.class);
        assertThat(borrowAndAskId(pool)).isNotEqualTo(alicesId);
    }

    @Test
    void aClientFromElsewhereIsRefusedAndStaysUsable() {
        try (RedisClientPool other = new RedisClientPool(redis.host(), redis.port(), 1);
                Client borrowed = other.getClient();
                Client own = new Client(redis.host(), redis.port())) {
            for (Client stranger : List.of(borrowed, own)) {
                assertThatThrownBy(() -> pool.returnClient(stranger)).isInstanceOf(IllegalArgumentException.class);
                assertThat(stranger.ping()).isEqualTo("PONG");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "select 1",
                "MULTI",
                "WATCH ant",
                "CLIENT SETNAME alice",
                "client no-evict on",
                "QUIT"
            })
    void theNextBorrowerStartsAsTheConnectorSetItUp(String command) {
        String[] words = command.split(" ", -1);
        long alicesId;
        try (Client alice = pool.getClient()) {
            alicesId = id(alice);
            alice.call(words[0], Arrays.copyOfRange(words, 1, words.length));
        }
        try (Client bob = pool.getClient()) {
            assertThat(id(bob)).isNotEqualTo(alicesId);
            assertThat(bob.call("CLIENT", "INFO").asText()).contains(" name= ", " flags=N ", " db=0 ");
        }
    }

    @Test
    void anErrorReplyDoesNotCostTheConnection() {
        long alicesId;
        try (Client alice = pool.getClient()) {
            alicesId = id(alice);
            assertThatThrownBy(() -> alice.call("NONSENSE")).isInstanceOf(RedisErrorException.class);
        }
        assertThat(borrowAndAskId(pool)).isEqualTo(alicesId);
    }

    @Test
    void aTimedOutReplyNeverReachesTheNextBorrower() {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        try (Relay network = new Relay(redis);
                RedisClientPool impatient = new RedisClientPool(
                        () -> Connection.open(network.host(), network.port(), Duration.ofMillis(500)),
                        1,
                        Duration.ZERO)) {
            network.holdReplies();
            try (Client alice = impatient.getClient()) {
                assertThatThrownBy(() -> alice.get("alice")).isInstanceOf(RedisConnectionException.class);
            }
            network.releaseReplies();
            try (Client bob = impatient.getClient()) {
                assertThat(bob.get("bob")).isEqualTo("plum");
            }
        }
    }
}
