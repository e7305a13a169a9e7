package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

@Tag("exercise")
class BorrowingTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void twoBorrowersHoldDifferentConnections() {
        try (RedisClientPool pool = poolOf(2);
                Client alice = pool.getClient();
                Client bob = pool.getClient()) {
            assertThat(id(alice)).isNotEqualTo(id(bob));
        }
    }

    @Test
    void aReturnedConnectionIsLentAgain() {
        try (RedisClientPool pool = poolOf(1)) {
            assertThat(borrowAndAskId(pool)).isEqualTo(borrowAndAskId(pool));
        }
    }

    @Test
    void theServerCountsNoMoreConnectionsThanThePoolsSize() {
        long before = redis.connectionsReceived();
        try (RedisClientPool pool = poolOf(5)) {
            Background.together(20, task -> borrowAndAskId(pool));
        }
        assertThat(redis.connectionsReceived() - before).isBetween(1L, 5L);
    }

    @Test
    void aBorrowerWaitsUntilAConnectionComesBack() {
        try (RedisClientPool pool = poolOf(1)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            Background<Long> bob = Background.start(() -> borrowAndAskId(pool)).awaitParked();

            pool.returnClient(alice);

            assertThat(bob.result()).isEqualTo(alicesId);
        }
    }

    @Test
    void aBrokenConnectionGivesWayToANewOne() {
        try (RedisClientPool pool = poolOf(1)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            Background<Long> bob = Background.start(() -> borrowAndAskId(pool)).awaitParked();
            redis.kill(alicesId);
            assertThatThrownBy(alice::ping).isInstanceOf(RedisConnectionException.class);

            alice.close();

            assertThatCode(bob::result)
                    .as("Bob's borrow, which needs takeBack to turn a closed connection into an empty slot")
                    .doesNotThrowAnyException();
            assertThat(bob.result()).isNotEqualTo(alicesId);
        }
    }

    @Test
    void aFailureToConnectCostsNoSlot() {
        AtomicInteger attempts = new AtomicInteger();
        Connector unreliable = () -> {
            if (attempts.incrementAndGet() <= 100) {
                throw new IOException("the network is down");
            }
            return new Connection(redis.connect());
        };
        try (RedisClientPool pool = new RedisClientPool(unreliable, 1, Duration.ZERO)) {
            for (int i = 0; i < 100; i++) {
                assertThatThrownBy(pool::getClient)
                        .isInstanceOf(RedisConnectionException.class)
                        .hasMessageContaining("the network is down");
            }
            assertThat(borrowAndAskId(pool)).isPositive();
        }
    }

    private RedisClientPool poolOf(int size) {
        return new RedisClientPool(redis.host(), redis.port(), size);
    }

    static long borrowAndAskId(RedisClientPool pool) {
        try (Client client = pool.getClient()) {
            return id(client);
        }
    }

    /** The server's own name for the connection. */
    static long id(Client client) {
        return client.call("CLIENT", "ID").asLong();
    }
}
