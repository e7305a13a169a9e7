package tinyjedis.incidents.demo;

import java.util.concurrent.Callable;
import redis.clients.jedis.RedisClient;
import tinyjedis.incidents.Sessions;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Wait;

final class Incident05 {
    record Seen(Outcome first, PoolCounts pool, ClientList server, String timeout, Outcome afterQuiet, Outcome next) {}

    private static final int LONGEST_QUIET_SECONDS = 4;

    private Incident05() {}

    static Seen play(Redis redis, Sessions sessions) {
        redis.admin().set("session:1", "alice");
        return Scenes.withSetting(redis, "timeout", "1", () -> {
            try (RedisClient client = sessions.connect(Scenes.address(redis))) {
                Callable<String> request = () -> client.get("session:1");
                Outcome first = Outcome.of(request);
                ClientList server =
                        Wait.until("the quiet period to end", () -> ClientList.of(redis), Incident05::isOver);
                PoolCounts pool = PoolCounts.of(client.getPool());
                String timeout = redis.admin().configGet("timeout").getOrDefault("timeout", "");
                return new Seen(first, pool, server, timeout, Outcome.of(request), Outcome.of(request));
            }
        });
    }

    /** Only the server's clock closes an idle connection. One that has grown this old is being kept busy. */
    private static boolean isOver(ClientList server) {
        return server.column("age").stream().allMatch(age -> Integer.parseInt(age) >= LONGEST_QUIET_SECONDS);
    }

    static void show(Redis redis) {
        Seen seen = play(redis, new Sessions.Broken());
        Report.code(Sessions.Broken.class);
        Narrator.say("A request reads a session. After a quiet period, two more do.");
        Report.outcome("The first", seen.first());
        Report.outcome("The second", seen.afterQuiet());
        Report.outcome("The third", seen.next());
        Narrator.say("Just before the second request:");
        Report.fact("The pool", seen.pool());
        Report.fact("CLIENT LIST", seen.server().groupedBy("cmd"));
        Report.fact("CONFIG GET timeout", seen.timeout());
    }
}
