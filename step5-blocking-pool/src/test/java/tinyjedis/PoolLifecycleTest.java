package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.id;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

class PoolLifecycleTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Connector connector = () -> new Connection(redis.connect());

    @Test
    void aNewPoolConnectsToNothing() {
        long before = redis.connectionsReceived();
        new RedisClientPool(redis.host(), redis.port(), 10_000).close();
        assertThat(redis.connectionsReceived()).isEqualTo(before);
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

    @Test
    void oneBorrowerTooManyIsToldTheSizeAndTheTimeWaited() {
        try (RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ofMillis(50));
                Client alice = pool.getClient();
                Client bob = pool.getClient()) {
            assertThatThrownBy(pool::getClient)
                    .isInstanceOf(PoolTimeoutException.class)
                    .hasMessage("no connection became free in 50 ms: the pool's size is 2");
            assertThatThrownBy(pool::getClient).isInstanceOf(PoolTimeoutException.class);
        }
    }

    @Test
    void anInterruptedWaiterKeepsItsFlagAndCostsNoSlot() {
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ofHours(1))) {
            Client alice = pool.getClient();
            Background<Boolean> bob = Background.start(() -> {
                        assertThatThrownBy(pool::getClient)
                                .isExactlyInstanceOf(RedisException.class)
                                .hasMessageContaining("interrupted");
                        return Thread.currentThread().isInterrupted();
                    })
                    .awaitParked();

            bob.interrupt();

            assertThat(bob.result()).isTrue();
            alice.close();
            assertThat(borrowAndAskId(pool)).isPositive();
        }
    }

    @Test
    void closingFailsEveryWaiterAndClosesEachLateReturn() {
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ofHours(1));
        Client holder = pool.getClient();
        long id = id(holder);
        List<Background<Client>> waiters = Stream.generate(
                        () -> Background.start(pool::getClient).awaitParked())
                .limit(3)
                .toList();

        pool.close();

        assertThat(waiters)
                .allSatisfy(waiter -> assertThatThrownBy(waiter::result)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessage("the pool is closed"));
        assertThat(holder.ping()).isEqualTo("PONG");
        holder.close();
        redis.awaitGone(id);
    }

    @Test
    void closingClosesTheIdleConnections() {
        RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ZERO);
        List<Long> ids = List.of(borrowAndAskId(pool), borrowAndAskId(pool));

        pool.close();
        pool.close();

        ids.forEach(redis::awaitGone);
        assertThatThrownBy(pool::getClient).isInstanceOf(IllegalStateException.class);
    }
}
