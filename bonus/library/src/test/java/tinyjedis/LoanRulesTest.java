package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.id;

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

/** What a pool refuses, and which connections it does not lend again. */
class LoanRulesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    private final Connector connector = () -> new Connection(redis.connect());

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);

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
                "client setname alice",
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
            assertThat(redis.awaitClient("id=" + id(bob))).contains(" name= ", " flags=N ", " db=0 ");
        }
    }

    @Test
    void aBadSettingIsRefused() {
        assertThatThrownBy(() -> new RedisClientPool(connector, 0, Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the size must be from 1 to 10000, not 0");
        assertThatThrownBy(() -> new RedisClientPool(connector, Integer.MAX_VALUE, Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new RedisClientPool(connector, 1, Duration.ofSeconds(-1)))
                .hasMessageContaining("maxWait");
    }
}
