package tinyjedis.incidents.demo;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import redis.clients.jedis.JedisPool;
import tinyjedis.incidents.Quotes;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;

@SuppressWarnings("deprecation") // JedisPool
final class Incident02 {
    record Seen(Outcome cachedItem, ThreadDump threads, PoolCounts during, PoolCounts afterwards, Outcome later) {}

    private Incident02() {}

    static Seen play(Redis redis, BiFunction<JedisPool, UnaryOperator<String>, Quotes> service) {
        redis.admin().set("price:kiwi", "3");
        Pause slowDay = new Pause();
        try (JedisPool pool = Scenes.pool(redis::connect)) {
            Quotes quotes = service.apply(pool, new WebService(slowDay)::fetchPrice);
            List<Request> uncached = Request.start(Scenes.POOL_SIZE, () -> quotes.price("plum"));
            slowDay.awaitArrival(uncached);

            pool.setMaxWait(Scenes.SHORT_WAIT);
            Outcome cachedItem = Outcome.of(() -> quotes.price("kiwi"));
            ThreadDump threads = ThreadDump.of(uncached);
            PoolCounts during = PoolCounts.of(pool);

            slowDay.release();
            uncached.forEach(Request::await);
            return new Seen(cachedItem, threads, during, PoolCounts.of(pool), Outcome.of(() -> quotes.price("kiwi")));
        }
    }

    static void show(Redis redis) {
        Seen seen = play(redis, Quotes.Broken::new);
        Report.code(Quotes.Broken.class);
        Narrator.say("While 8 requests are running, one more asks for a price that is in Redis.");
        Report.outcome("The price", seen.cachedItem());
        Report.fact("The pool", seen.during());
        Report.threads(seen.threads());
        Narrator.say("A little later, we ask again.");
        Report.outcome("The price", seen.later());
        Report.fact("The pool, when no request is running", seen.afterwards());
    }
}
