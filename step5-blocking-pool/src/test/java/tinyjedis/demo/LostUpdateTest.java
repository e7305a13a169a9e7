package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** What no pool fixes. One thread plays both borrowers, so that the order is plain to see. */
class LostUpdateTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 2);

    @BeforeEach
    void startAtZero() {
        redis.admin().set("counter", "0");
    }

    @Test
    void twoBorrowersWhoGetThenSetLoseAnUpdate() {
        try (Client alice = pool.getClient();
                Client bob = pool.getClient()) {
            long aliceSees = Long.parseLong(alice.get("counter"));
            long bobSees = Long.parseLong(bob.get("counter"));
            alice.set("counter", Long.toString(aliceSees + 1));
            bob.set("counter", Long.toString(bobSees + 1));

            assertThat(alice.get("counter")).isEqualTo("1");
        }
    }

    @Test
    void incrKeepsBothUpdates() {
        try (Client alice = pool.getClient();
                Client bob = pool.getClient()) {
            alice.incr("counter");
            bob.incr("counter");

            assertThat(alice.get("counter")).isEqualTo("2");
        }
    }
}
