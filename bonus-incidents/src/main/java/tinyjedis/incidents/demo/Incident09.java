package tinyjedis.incidents.demo;

import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import tinyjedis.incidents.Workers;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Wait;

final class Incident09 {
    record Seen(long waitingInRedis, long waitingForPool, String factory) {}

    private static final int WORKERS = 12;

    private Incident09() {}

    static Seen play(Redis redis, Workers workers) throws IOException {
        try (SpringApp app = new SpringApp(redis, workers.properties())) {
            List<Request> requests = Request.start(WORKERS, () -> workers.nextJob(app.template()));
            LongSupplier inRedis = () -> Long.parseLong(redis.info("blocked_clients"));
            LongSupplier forPool =
                    () -> requests.stream().filter(Request::waitsForPool).count();
            LongSupplier ended = () -> requests.stream().filter(Request::ended).count();
            Wait.until(
                    "every worker to wait",
                    () -> inRedis.getAsLong() + forPool.getAsLong() + ended.getAsLong() == WORKERS);
            Seen seen = new Seen(
                    inRedis.getAsLong(),
                    forPool.getAsLong(),
                    app.factory().getClass().getSimpleName());

            requests.forEach(request -> redis.admin().rpush("jobs", "stop"));
            requests.forEach(Request::await);
            return seen;
        }
    }

    static void show(Redis redis) throws IOException {
        Seen seen = play(redis, new Workers.Broken());
        Report.code(Workers.Broken.class);
        Narrator.say("%d workers start, and each asks Redis for a job.", WORKERS);
        Report.fact("INFO blocked_clients", seen.waitingInRedis());
        Report.fact("Threads in GenericObjectPool.borrowObject", seen.waitingForPool());
        Report.fact("The RedisConnectionFactory bean", seen.factory());
    }
}
