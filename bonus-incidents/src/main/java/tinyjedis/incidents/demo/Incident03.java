package tinyjedis.incidents.demo;

import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.JedisPool;
import tinyjedis.incidents.Carts;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;

@SuppressWarnings("deprecation") // JedisPool
final class Incident03 {
    record Seen(Outcome alone, List<Outcome> together, ThreadDump threads, PoolCounts pool) {}

    private Incident03() {}

    static Seen play(Redis redis, Function<JedisPool, Carts> service) {
        redis.admin().mset("price:kiwi", "3", "price:plum", "5");
        redis.admin().rpush("cart", "kiwi", "plum");
        try (Relay network = new Relay(redis);
                JedisPool pool = Scenes.pool(network::connect)) {
            Carts carts = service.apply(pool);
            Outcome alone = Outcome.of(() -> carts.total("cart"));

            // No request gets its first reply until each has borrowed a connection.
            pool.addObjects(Scenes.POOL_SIZE);
            network.holdReplies();
            List<Request> requests = Request.start(Scenes.POOL_SIZE, () -> carts.total("cart"));
            Wait.until("every connection to be lent", () -> pool.getNumActive() == Scenes.POOL_SIZE);
            network.releaseReplies();

            Seen seen = new Seen(alone, Request.settle(requests), ThreadDump.of(requests), PoolCounts.of(pool));
            requests.forEach(Request::cancel);
            return seen;
        }
    }

    static void show(Redis redis) {
        Seen seen = play(redis, Carts.Broken::new);
        Report.code(Carts.Broken.class);
        Narrator.say("One request asks for a cart's total.");
        Report.outcome("The total", seen.alone());
        Narrator.say("Then 8 requests ask at the same moment.");
        Report.outcomes(seen.together());
        Report.fact("The pool", seen.pool());
        Report.threads(seen.threads());
    }
}
