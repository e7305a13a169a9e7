package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.RepeatedTest;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;

class StackOverflowTest {
    private static final long SMALL_STACK_BYTES = 160 * 1024;

    private final Redis redis = ThrowawayRedis.forTest();

    @RepeatedTest(10)
    void aBorrowersRunawayRecursionCostsTheNextNeitherTheSlotNorTheRightReply() {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            FutureTask<Throwable> alice = new FutureTask<>(() -> catchThrowable(() -> recurse(pool, 1_000_000)));
            Thread thread = new Thread(null, alice, "Alice", SMALL_STACK_BYTES);
            thread.start();
            assertThat(alice).succeedsWithin(Wait.DEADLINE).isInstanceOf(Error.class);

            try (Client bob = pool.getClient()) {
                assertThat(bob.get("bob")).isEqualTo("plum");
            }
        }
    }

    private static void recurse(RedisClientPool pool, int depth) {
        try (Client client = pool.getClient()) {
            client.get("alice");
        }
        if (depth > 0) {
            recurse(pool, depth - 1);
        }
    }
}
