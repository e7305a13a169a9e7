package tinyjedis.incidents.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.incidents.Stock;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

class StockTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final WatchedPool pool = new WatchedPool(redis, 8);
    private final Stock stock = Services.make(Stock.class, pool.get());

    @BeforeEach
    void stockKiwis() {
        redis.admin().set("stock:kiwi", "12");
    }

    @AfterEach
    void closeThePool() {
        pool.close();
    }

    @Test
    @Stage(1)
    @DisplayName("count returns what Redis has now")
    void returnsWhatRedisHasNow() {
        assertThat(stock.count("kiwi")).isEqualTo(12);
        redis.admin().set("stock:kiwi", "-1");
        assertThat(stock.count("kiwi")).isEqualTo(-1);

        countOrZero("fig");
        redis.admin().set("stock:fig", "7");
        assertThat(stock.count("fig")).as("an item that was unknown before").isEqualTo(7);
    }

    @Test
    @Stage(1)
    @DisplayName("after requests for an unknown item, the whole pool is free")
    void unknownItemsLeaveThePoolFree() {
        for (int request = 0; request < 8; request++) {
            assertThat(countOrZero("durian")).isZero();
        }

        assertPoolIsFree("8 x count(durian)");
        assertThat(stock.count("kiwi")).isEqualTo(12);
    }

    @Test
    @Stage(1)
    @DisplayName("a bad value and an error reply are thrown, and leave the pool free")
    void otherFailuresAreThrownAndLeaveThePoolFree() {
        redis.admin().set("stock:plum", "many");
        assertThatThrownBy(() -> stock.count("plum"), "stock:plum = many");
        assertPoolIsFree("stock:plum = many");

        redis.admin().rpush("stock:fig", "1");
        assertThatThrownBy(() -> stock.count("fig"), "WRONGTYPE");
        assertPoolIsFree("WRONGTYPE");
        assertThat(stock.count("kiwi")).isEqualTo(12);
    }

    @Test
    @Stage(1)
    @DisplayName("the pool's settings are not changed, and each borrowed Jedis is closed once and not used after that")
    void keepsToItsLoans() {
        stock.count("kiwi");
        countOrZero("durian");
        stock.count("kiwi");

        pool.assertNoMisuse();
    }

    @Test
    @Stage(1)
    @DisplayName(
            "wherever Redis fails, count throws or is right, and then the pool is free and the next call is answered")
    void redisFailsAtEachStep() {
        Failure.tryEach(pool, failure -> {
            long kiwis = redis.admin().incr("stock:kiwi");

            failure.during(() -> stock.count("kiwi"))
                    .ifPresent(count -> assertThat(count).as("count(kiwi)").isEqualTo("" + kiwis));

            assertPoolIsFree("the call");
            assertThat(stock.count("kiwi")).as("the next call").isEqualTo(kiwis);
        });
    }

    @Test
    @Stage(1)
    @DisplayName("calls that overlap get their own counts, and leave the pool free")
    void overlappingCallsGetTheirOwnCounts() {
        redis.admin().set("stock:plum", "3");

        Overlaps.tryEach(
                pool,
                () -> assertThat(stock.count("kiwi")).as("count(kiwi)").isEqualTo(12),
                () -> assertThat(stock.count("plum")).as("count(plum)").isEqualTo(3));

        assertPoolIsFree("the calls");
    }

    private int countOrZero(String item) {
        try {
            return stock.count(item);
        } catch (RuntimeException e) {
            return 0;
        }
    }

    private void assertPoolIsFree(String event) {
        assertThat(pool.get().getNumActive())
                .as("active connections, after %s", event)
                .isZero();
    }
}
