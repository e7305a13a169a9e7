package tinyjedis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.PoolFixture.borrowAndAskId;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

class LendingOrderTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void oneThreadUsesOneConnectionHoweverLargeThePool() {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 100)) {
            assertThat(Stream.generate(() -> borrowAndAskId(pool)).limit(1000).distinct())
                    .hasSize(1);
        }
    }

    @Test
    void aLiveConnectionIsLentBeforeTheSlotOfABrokenOne() {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 2)) {
            Client alice = pool.getClient();
            long live = borrowAndAskId(pool);
            alice.call("SELECT", "1");
            alice.close();
            assertThat(borrowAndAskId(pool)).isEqualTo(live);
        }
    }

    @RepeatedTest(10)
    void aThreadThatReturnsAndBorrowsAgainGoesToTheBackOfTheLine() {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            Client alice = pool.getClient();
            List<Background<Long>> waiters = Stream.generate(
                            () -> Background.start(() -> takeANumber(pool)).awaitParked())
                    .limit(3)
                    .toList();
            // We must really wait, because the order is promised only to threads that have waited for 10 ms.
            long since = System.nanoTime();
            Wait.until("10 ms to pass", () -> System.nanoTime() - since > MILLISECONDS.toNanos(10));

            alice.close();

            assertThat(takeANumber(pool)).isEqualTo(4);
            assertThat(waiters).map(Background::result).containsExactly(1L, 2L, 3L);
        }
    }

    private static long takeANumber(RedisClientPool pool) {
        try (Client client = pool.getClient()) {
            return client.incr("served");
        }
    }
}
