package tinyjedis.demo;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.util.List;
import java.util.Set;
import tinyjedis.Client;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.narration.Demo;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;

public final class Main {
    private static final int TASKS = 10;
    private static final int POOL_SIZE = 5;

    private Main() {}

    public static void main(String[] args) {
        Demo.run("Step 5: a pool on a blocking queue", Race.keysAnd("ant", Counter.KEY), redis -> {
            if (!Schedule.requested().isEmpty()) {
                yourSchedule(redis, Schedule.parse(Schedule.requested()));
                return;
            }
            long accepted = redis.connectionsReceived();
            tenTasksShareFive(redis.host(), redis.port());
            say(
                    "This run: the server's total_connections_received rose by %d.",
                    redis.connectionsReceived() - accepted);
            theSameRaces(redis);
            everySchedule(redis);
            LockOrPool.play(redis);
            Accidents.play(redis);
            whatNoPoolFixes(redis);
        });
    }

    private static void tenTasksShareFive(String host, int port) {
        scene("Ten tasks share five connections");
        try (RedisClientPool pool = new RedisClientPool(host, port, POOL_SIZE)) {
            List<Long> ids = Background.together(TASKS, task -> {
                try (Client client = pool.getClient()) {
                    expect(client.set("ant", "value" + task).equals("OK"), "OK");
                    return client.call("CLIENT", "ID").asLong();
                }
            });
            int connections = Set.copyOf(ids).size();
            expect(connections <= POOL_SIZE, "no more connections than the pool's size");
            say("%d tasks each borrowed from a pool of %d, and each got one OK.", TASKS, POOL_SIZE);
            say("This run: asked for CLIENT ID, Redis told %d connections apart.", connections);
        }
    }

    private static void theSameRaces(Redis redis) {
        scene("Step 4's races, on a pool");
        Race race = new Race(redis, Subjects.poolOf(2));
        showRight(
                "The schedule that swapped replies. Watch the connection numbers:",
                race.play(Schedule.parse(Schedule.SWAP)));
        showRight("The one that merged them:", race.mergedReplies());
        showRight("The one that tore a request:", race.tornRequest());
        showRight(
                "And the swap on Jedis's own pool:",
                new Race(redis, Subjects::pooledJedis).play(Schedule.parse(Schedule.SWAP)));
    }

    private static void showRight(String introduction, Outcome outcome) {
        say("%s", introduction);
        show(outcome.timeline());
        expect(outcome.isRight(), "every thread to get its own reply");
    }

    private static void everySchedule(Redis redis) {
        scene("Every schedule of 3 threads");
        show(Tally.HEADING);
        for (int size = 3; size >= 1; size--) {
            Tally tally = new Race(redis, Subjects.poolOf(size)).everySchedule(3);
            show(tally.row("pool of " + size));
            expect(tally.wrong().isEmpty(), "no schedule to go wrong");
        }
        say("Impossible means that a thread had to wait for a connection. A pool of 1 is a lock.");
        say("This covers every order of whole writes and reads, not of every machine instruction.");
    }

    private static void whatNoPoolFixes(Redis redis) {
        scene("What no pool fixes");
        say("Two borrowers each add one to a counter, with GET and then SET:");
        show(Counter.race(redis, Counter::getThenSet).timeline());
        String lost = redis.admin().get(Counter.KEY);
        expect(lost.equals("1"), "a lost update");
        say("Every reply reached its owner, and yet the counter is %s. The same race with INCR:", lost);
        show(Counter.race(redis, Counter::incr).timeline());
        String kept = redis.admin().get(Counter.KEY);
        expect(kept.equals("2"), "both updates");
        say("The counter is %s. A pool guards connections. Only the server can guard your data.", kept);
    }

    private static void yourSchedule(Redis redis, Schedule schedule) {
        int size = schedule.threads().size();
        scene(schedule + " on a pool of " + size);
        showRight(
                "A connection has one owner from the write to the read:",
                new Race(redis, Subjects.poolOf(size)).play(schedule));
        say("Right: every thread got its own reply.");
    }
}
