package tinyjedis.bonus.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.lab.server.Redis;

/** Twenty tasks share one client, as in step 4. This client keeps each reply for its caller. Each key holds its own name. */
public final class Main {
    private static final int THREADS = 20;
    private static final List<String> KEYS =
            IntStream.range(0, 20).mapToObj(i -> "ant:" + i).toList();

    public static void main(String[] args) throws InterruptedException, TimeoutException {
        try (Redis redis = Redis.forDemo(KEYS);
                MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            KEYS.forEach(key -> client.set(key, key));

            ExecutorService executor = Executors.newFixedThreadPool(THREADS);
            for (String key : KEYS) {
                executor.execute(() -> getAndPrint(client, key));
            }
            executor.shutdown();
            if (!executor.awaitTermination(10, SECONDS)) {
                executor.shutdownNow();
                throw new TimeoutException("after 10 s a task still runs, or shutdown() was not called");
            }
        }
    }

    private static void getAndPrint(MultiplexedClient client, String key) {
        String value = client.get(key);
        System.out.println(Thread.currentThread().getName() + " asked for " + key + " and got " + value);
    }
}
