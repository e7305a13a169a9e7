package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.id;
import static tinyjedis.PoolFixture.waiting;

import java.time.Duration;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** Lending and waiting. These tests give back with returnClient, so that a reader's pool can learn close() later. */
class BorrowingTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void twoBorrowersHoldDifferentConnections() {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 2)) {
            Client alice = pool.getClient();
            Client bob = pool.getClient();

            assertThat(id(bob))
                    .withFailMessage("Alice and Bob hold the same connection.")
                    .isNotEqualTo(id(alice));

            pool.returnClient(alice);
            pool.returnClient(bob);
        }
    }

    @Test
    @Stage(1)
    void aReturnedConnectionIsLentAgain() {
        try (RedisClientPool pool = poolOf(1, Wait.DEADLINE)) {
            long alicesId = borrowAndAskId(pool);

            assertThat(borrowAndAskId(pool))
                    .withFailMessage(
                            "A pool of 1 opened a second connection for the next loan, although its first was still good.")
                    .isEqualTo(alicesId);
        }
    }

    @Test
    @Stage(3)
    @DisplayName("Bob waits while Alice holds the only connection, and gets it when she gives it back")
    void aBorrowerWaitsUntilAConnectionComesBack() {
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            Background<Long> bob = waiting("Bob", () -> borrowAndAskId(pool));

            pool.returnClient(alice);

            assertThat(bob.result())
                    .withFailMessage(
                            "A pool of 1 opened a second connection for Bob, although its first was still good.")
                    .isEqualTo(alicesId);
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a borrower who finds no free connection waits for the maxWait of 60 ms, and then times out")
    void aBorrowerWaitsForMaxWaitAndThenTimesOut() {
        try (RedisClientPool pool = poolOf(1, Duration.ofMillis(60))) {
            Client alice = pool.getClient();
            long start = System.nanoTime();

            assertThatThrownBy(pool::getClient).isInstanceOf(PoolTimeoutException.class);

            long waited = Duration.ofNanos(System.nanoTime() - start).toMillis();
            assertThat(waited).as("milliseconds waited").isGreaterThanOrEqualTo(40); // a timer may tick coarsely
            pool.returnClient(alice);
        }
    }

    private RedisClientPool poolOf(int size, Duration maxWait) {
        return new RedisClientPool(() -> new Connection(redis.connect()), size, maxWait);
    }
}
