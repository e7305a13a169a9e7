package tinyjedis.incidents.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.incidents.Carts;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

class CartsTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @BeforeEach
    void fillTheCarts() {
        redis.admin().mset("price:kiwi", "3", "price:plum", "5");
        redis.admin().rpush("cart:alice", "kiwi", "plum", "kiwi");
        redis.admin().rpush("cart:bob", "plum");
    }

    @Test
    @Stage(3)
    @DisplayName("total adds up the prices that Redis has now, and an empty cart costs 0")
    void addsUpTodaysPrices() {
        try (WatchedPool pool = new WatchedPool(redis, 8)) {
            Carts carts = Services.make(Carts.class, pool.get());

            assertThat(carts.total("cart:alice")).isEqualTo(11);
            redis.admin().set("price:kiwi", "4");
            assertThat(carts.total("cart:alice")).isEqualTo(13);
            redis.admin().rpush("cart:alice", Collections.nCopies(200, "plum").toArray(String[]::new));
            assertThat(carts.total("cart:alice")).as("with 200 more plums").isEqualTo(1013);
            assertThat(carts.total("cart:empty")).isZero();
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a call ends even with a pool of one, whose settings are not changed")
    void oneFreeConnectionIsEnough() {
        try (WatchedPool pool = new WatchedPool(redis, 1)) {
            Carts carts = Services.make(Carts.class, pool.get());

            assertThat(carts.total("cart:alice")).isEqualTo(11);
            pool.assertNoMisuse();
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a missing price or an error reply is thrown, and does not affect later calls")
    void failuresAreThrownAndDoNotDrainThePool() {
        redis.admin().rpush("cart:carol", "kiwi", "durian", "plum");
        redis.admin().set("cart:dave", "not a list");
        try (WatchedPool pool = new WatchedPool(redis, 1)) {
            Carts carts = Services.make(Carts.class, pool.get());

            assertThatThrownBy(() -> carts.total("cart:carol"), "no price:durian");
            assertThatThrownBy(() -> carts.total("cart:dave"), "WRONGTYPE");

            assertThat(carts.total("cart:alice")).isEqualTo(11);
            pool.assertNoMisuse();
        }
    }

    @Test
    @Stage(3)
    @DisplayName("calls that overlap get their own totals, and use no Jedis that is back in the pool")
    void overlappingCallsKeepToTheirOwnLoans() {
        try (WatchedPool pool = new WatchedPool(redis, 8)) {
            Carts carts = Services.make(Carts.class, pool.get());

            Overlaps.tryEach(
                    pool,
                    () -> assertThat(carts.total("cart:alice"))
                            .as("Alice's total")
                            .isEqualTo(11),
                    () -> assertThat(carts.total("cart:bob")).as("Bob's total").isEqualTo(5));
        }
    }

    @Test
    @Stage(3)
    @DisplayName("wherever Redis fails, total throws or is right, and the next call is answered")
    void redisFailsAtEachStep() {
        try (WatchedPool pool = new WatchedPool(redis, 1)) {
            Carts carts = Services.make(Carts.class, pool.get());
            Failure.tryEach(pool, failure -> {
                long expected = redis.admin().incr("price:plum") + 6;

                failure.during(() -> carts.total("cart:alice"))
                        .ifPresent(total -> assertThat(total).as("the total").isEqualTo("" + expected));

                assertThat(carts.total("cart:alice")).as("the next call").isEqualTo(expected);
            });
        }
    }
}
