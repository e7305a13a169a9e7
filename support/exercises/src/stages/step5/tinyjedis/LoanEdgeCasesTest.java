package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

/** A client that was given back, for each of its methods. */
class LoanEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(() -> new Connection(redis.connect()), 1, Duration.ZERO);

    @Test
    @Stage(4)
    @DisplayName("Alice keeps a client that she has given back, and cannot disturb Bob with it")
    void aStaleClientCannotTouchTheNextBorrower() {
        Client alice = pool.getClient();
        pool.returnClient(alice);

        try (Client bob = pool.getClient()) {
            assertThatThrownBy(() -> alice.set("ant", "1"), "Alice's set").isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.get("ant"), "Alice's get").isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.call("SELECT", "1"), "Alice's call")
                    .isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.del("ant"), "Alice's del").isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.incr("ant"), "Alice's incr").isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(alice::ping, "Alice's ping").isInstanceOf(IllegalStateException.class);
            byte[] ant = utf8("ant");
            assertThatThrownBy(() -> alice.set(ant, ant), "Alice's set, of bytes")
                    .isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.get(ant), "Alice's get, of bytes").isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> alice.call(utf8("PING")), "Alice's call, of bytes")
                    .isInstanceOf(IllegalStateException.class);

            alice.close();
            pool.returnClient(alice);
            assertThatThrownBy(pool::getClient, "Carol's getClient(), after Alice's close()")
                    .isInstanceOf(PoolTimeoutException.class);
            assertThat(bob.get("ant")).as("Bob's get").isNull();
        }
    }
}
