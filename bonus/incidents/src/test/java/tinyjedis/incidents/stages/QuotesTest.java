package tinyjedis.incidents.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.incidents.Quotes;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Gate;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;

class QuotesTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final WatchedPool pool = new WatchedPool(redis, 1);

    @BeforeEach
    void cacheKiwis() {
        redis.admin().set("price:kiwi", "3");
    }

    @AfterEach
    void closeThePool() {
        pool.close();
    }

    @Test
    @Stage(2)
    @DisplayName("only a price that is not in Redis comes from the supplier, and Redis keeps it for 60 seconds")
    void asksTheSupplierOnlyForWhatRedisLacks() {
        List<String> asked = new ArrayList<>();
        Quotes quotes = quotes(item -> {
            asked.add(item);
            return "5";
        });

        assertThat(quotes.price("kiwi")).isEqualTo("3");
        assertThat(quotes.price("plum")).isEqualTo("5");
        assertThat(redis.admin().get("price:plum")).as("GET price:plum").isEqualTo("5");
        assertThat(redis.admin().ttl("price:plum")).as("TTL price:plum").isBetween(45L, 60L);

        redis.admin().mset("price:kiwi", "4", "price:plum", "6");
        assertThat(quotes.price("kiwi")).isEqualTo("4");
        assertThat(quotes.price("plum")).isEqualTo("6");
        assertThat(asked).as("what the supplier was asked for").isEqualTo(List.of("plum"));
    }

    @Test
    @Stage(2)
    @DisplayName("reading a price does not make Redis keep it longer, and once it is gone the supplier is asked again")
    void aPopularPriceExpires() {
        AtomicInteger suppliersPrice = new AtomicInteger(5);
        Quotes quotes = quotes(item -> "" + suppliersPrice.get());
        quotes.price("plum");
        redis.admin().expire("price:plum", 30);

        quotes.price("plum");
        assertThat(redis.admin().ttl("price:plum")).as("TTL price:plum").isBetween(1L, 30L);

        redis.admin().del("price:plum");
        suppliersPrice.set(6);
        assertThat(quotes.price("plum")).isEqualTo("6");
    }

    @Test
    @Stage(2)
    @DisplayName("with a pool of one, a price in Redis comes while another call waits for the supplier")
    void aSlowSupplierDoesNotHoldUpACachedPrice() {
        Gate slowDay = new Gate();
        slowDay.shut();
        Quotes quotes = quotes(item -> {
            slowDay.pass();
            return "5";
        });
        Background<String> plum = Background.start("Alice", () -> quotes.price("plum"));
        try {
            slowDay.awaitHeld(1);
            assertThat(Overlaps.withoutWaiting("price(kiwi)", () -> quotes.price("kiwi")))
                    .isEqualTo("3");
            assertThat(redis.admin().get("price:plum"))
                    .as("GET price:plum, before the supplier has answered")
                    .isNull();

            redis.admin().set("price:plum", "5");
            assertThat(Overlaps.withoutWaiting("price(plum), which Redis now has,", () -> quotes.price("plum")))
                    .isEqualTo("5");
        } finally {
            slowDay.open();
        }

        assertThat(plum.result()).isEqualTo("5");
    }

    @Test
    @Stage(2)
    @DisplayName("what the supplier throws is thrown, and no failure affects later calls")
    void failuresAreThrownAndDoNotDrainThePool() {
        RuntimeException down = new IllegalStateException("the supplier is down");
        AtomicInteger calls = new AtomicInteger();
        Quotes quotes = quotes(item -> {
            if (calls.incrementAndGet() == 1) {
                throw down;
            }
            return "5";
        });

        assertThat("" + catchThrowable(() -> quotes.price("plum")))
                .as("what price threw")
                .isEqualTo("" + down);
        assertThat(quotes.price("plum")).as("when the supplier is back").isEqualTo("5");

        redis.admin().rpush("price:fig", "1");
        var unused = catchThrowable(() -> quotes.price("fig")); // WRONGTYPE, at which a fix may ask the supplier
        assertThat(quotes.price("kiwi")).isEqualTo("3");
    }

    @Test
    @Stage(2)
    @DisplayName("the pool's settings are not changed, and each borrowed Jedis is closed once and not used after that")
    void keepsToItsLoans() {
        Quotes quotes = quotes(item -> "5");

        quotes.price("kiwi");
        quotes.price("plum");

        pool.assertNoMisuse();
    }

    @Test
    @Stage(2)
    @DisplayName("wherever Redis fails, no price is wrong or is kept for ever, and the next call is answered")
    void redisFailsAtEachStep() {
        Quotes quotes = quotes(item -> "5");
        Failure.tryEach(pool, failure -> {
            redis.admin().del("price:plum");

            failure.during(() -> quotes.price("plum"))
                    .ifPresent(price -> assertThat(price).as("price(plum)").isEqualTo("5"));

            assertThat(redis.admin().ttl("price:plum"))
                    .as("TTL price:plum, where -1 is for ever")
                    .isNotEqualTo(-1);
            redis.admin().set("price:plum", "4");
            assertThat(quotes.price("plum")).as("the next call").isEqualTo("4");
        });
    }

    @Test
    @Stage(2)
    @DisplayName("calls that overlap get their own prices, from Redis or from the supplier")
    void overlappingCallsGetTheirOwnPrices() {
        try (WatchedPool larger = new WatchedPool(redis, 8)) {
            UnaryOperator<String> supplier = item -> "the price of " + item;
            Quotes quotes = Services.make(Quotes.class, larger.get(), supplier);
            AtomicInteger items = new AtomicInteger();
            Runnable askTwice = () -> {
                String item = "item" + items.incrementAndGet();
                assertThat(quotes.price(item)).isEqualTo(supplier.apply(item));
                assertThat(quotes.price(item)).isEqualTo(supplier.apply(item));
            };

            Overlaps.tryEach(larger, askTwice, askTwice);
        }
    }

    private Quotes quotes(UnaryOperator<String> supplier) {
        return Services.make(Quotes.class, pool.get(), supplier);
    }
}
