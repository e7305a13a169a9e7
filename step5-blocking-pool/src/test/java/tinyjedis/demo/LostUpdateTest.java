package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tinyjedis.Client;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** An answer to the lesson's "Your turn". It keeps the race beside the fix, so that both can be run. */
class LostUpdateTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final CountDownLatch bothHaveRead = new CountDownLatch(2);

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 2);

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newFixedThreadPool(2);

    private long addOneWithGetAndSet() throws InterruptedException {
        try (Client client = pool.getClient()) {
            long next = Long.parseLong(client.get("counter")) + 1;
            waitForTheOtherThread();
            client.set("counter", Long.toString(next));
            return next;
        }
    }

    /** The fix: Redis reads and writes in one command. The pause stays, but there is no gap for it to open. */
    private long addOneWithIncr() throws InterruptedException {
        try (Client client = pool.getClient()) {
            long next = client.incr("counter");
            waitForTheOtherThread();
            return next;
        }
    }

    @Test
    void getAndSetLoseAnUpdate() throws Exception {
        assertThat(counterAfterTwo(this::addOneWithGetAndSet)).isEqualTo("1"); // your own test expects "2"
    }

    @Test
    void incrKeepsBoth() throws Exception {
        assertThat(counterAfterTwo(this::addOneWithIncr)).isEqualTo("2");
    }

    private String counterAfterTwo(Callable<Long> addOne) throws Exception {
        try (Client client = pool.getClient()) {
            client.set("counter", "0");
        }
        for (Future<Long> task : List.of(threads.submit(addOne), threads.submit(addOne))) {
            task.get(10, SECONDS);
        }
        try (Client client = pool.getClient()) {
            return client.get("counter");
        }
    }

    private void waitForTheOtherThread() throws InterruptedException {
        bothHaveRead.countDown();
        assertThat(bothHaveRead.await(10, SECONDS)).as("both threads have read").isTrue();
    }
}
