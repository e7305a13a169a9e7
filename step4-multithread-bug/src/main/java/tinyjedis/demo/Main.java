package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import tinyjedis.Client;
import tinyjedis.lab.server.Redis;

/** Twenty tasks share one client. Each asks for its own key, so each should get its own value. */
public final class Main {
    private static final int ROUNDS = 5;
    private static final int THREADS = 20;
    private static final List<String> KEYS =
            IntStream.range(0, 20).mapToObj(i -> "ant:" + i).toList();

    public static void main(String[] args) throws InterruptedException, TimeoutException {
        try (Redis redis = Redis.forDemo(KEYS)) {
            for (int round = 1; round <= ROUNDS; round++) {
                try (Client client = new Client(redis.host(), redis.port())) {
                    Results results = runTasks(client);
                    results.print(round);
                }
            }
        }
    }

    private static Results runTasks(Client client) throws InterruptedException, TimeoutException {
        KEYS.forEach(key -> client.set(key, key));

        Results results = new Results();
        ExecutorService executor = Executors.newFixedThreadPool(THREADS);
        for (String key : KEYS) {
            executor.execute(new ClientRunnable(client, key, results));
        }
        executor.shutdown();
        if (!executor.awaitTermination(10, SECONDS)) {
            executor.shutdownNow();
            throw new TimeoutException("after 10 s a task still runs, or shutdown() was not called");
        }
        return results;
    }
}
