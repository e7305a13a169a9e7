package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.ChildJvm;

class StackOverflowTest {
    /** In a new JVM. There, closing a socket must first load classes, and so it overflows the stack too. */
    @Test
    void afterAStackOverflowInACommandTheNextBorrowerGetsTheRightReply() throws IOException {
        Redis redis = ThrowawayRedis.forTest();
        redis.admin().mset("alice", "kiwi", "bob", "plum");

        assertThat(ChildJvm.outputOf(getClass(), "" + redis.port(), "-Xss256k")).contains("Bob got [plum]");
    }

    public static void main(String[] port) {
        Set<String> bobGot = new HashSet<>();
        try (RedisClientPool pool = new RedisClientPool("127.0.0.1", Integer.parseInt(port[0]), 1)) {
            for (int round = 0; round < 5; round++) {
                try {
                    recurse(pool);
                } catch (StackOverflowError alicesOwnFault) {
                    try (Client bob = pool.getClient()) {
                        bobGot.add(bob.get("bob"));
                    }
                }
            }
        }
        System.out.println("Bob got " + bobGot);
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void recurse(RedisClientPool pool) {
        try (Client alice = pool.getClient()) {
            alice.get("alice");
        }
        recurse(pool);
    }
}
