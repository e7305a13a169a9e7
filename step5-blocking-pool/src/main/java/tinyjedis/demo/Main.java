package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.server.Redis;

/** Twenty tasks share a pool of five. Each asks for its own key, so each should get its own value. */
public final class Main {
    private static final int ROUNDS = 5;
    private static final int THREADS = 20;
    private static final int POOL_SIZE = 5;
    private static final Duration MAX_WAIT = Duration.ofSeconds(1);
    private static final List<String> KEYS =
            IntStream.range(0, 20).mapToObj(i -> "ant:" + i).toList();

    public static void main(String[] args) throws InterruptedException, TimeoutException {
        try (Redis redis = Redis.forDemo(KEYS)) {
            Connector connector = () -> Connection.open(redis.host(), redis.port(), Duration.ofSeconds(2));
            for (int round = 1; round <= ROUNDS; round++) {
                try (RedisClientPool pool = new RedisClientPool(connector, POOL_SIZE, MAX_WAIT)) {
                    Results results = runTasks(pool);
                    results.print(round);
                }
            }
        }
    }

    private static Results runTasks(RedisClientPool pool) throws InterruptedException, TimeoutException {
        try (Client client = pool.getClient()) {
            KEYS.forEach(key -> client.set(key, key));
        }

        Results results = new Results();
        ExecutorService executor = Executors.newFixedThreadPool(THREADS);
        for (String key : KEYS) {
            executor.execute(new ClientRunnable(pool, key, results));
        }
        executor.shutdown();
        if (!executor.awaitTermination(10, SECONDS)) {
            executor.shutdownNow();
            throw new TimeoutException("after 10 s a task still runs, or shutdown() was not called");
        }
        return results;
    }
}
