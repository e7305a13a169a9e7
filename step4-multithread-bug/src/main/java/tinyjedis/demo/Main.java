package tinyjedis.demo;

import static java.util.Collections.frequency;
import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tinyjedis.Client;
import tinyjedis.RedisException;
import tinyjedis.demo.ClientRunnable.Fate;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.narration.Demo;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;

public final class Main {
    private static final int THREADS = 20;
    private static final List<String> OWN_KEYS =
            IntStream.range(0, THREADS).mapToObj(thread -> "ant:" + thread).toList();

    private Main() {}

    public static void main(String[] args) {
        List<String> keys =
                Stream.concat(Race.keysAnd("ant").stream(), OWN_KEYS.stream()).toList();
        Demo.run("Step 4: threads share a client", keys, redis -> {
            if (!Schedule.requested().isEmpty()) {
                yourSchedule(redis, Schedule.parse(Schedule.requested()));
                return;
            }
            twentyThreadsOneClient(redis.host(), redis.port());
            swappedReplies(redis);
            mergedRepliesRunningFree(redis);
            mergedReplies(redis);
            aTornRequest(redis);
            everySchedule(redis);
        });
    }

    private static void twentyThreadsOneClient(String host, int port) {
        scene("Twenty threads, one client");
        say("Each key holds its own name, and each thread GETs its own key through step 3's Client.");
        try (Client client = new Client(host, port)) {
            OWN_KEYS.forEach(key -> client.set(key, key));
            List<String> fates = Background.together(THREADS, thread -> getOwnKey(client, OWN_KEYS.get(thread)));
            say(
                    "This run: %d got their own value, %d a wrong value, %d an exception.",
                    frequency(fates, "own"), frequency(fates, "wrong"), frequency(fates, "exception"));
        }
        say("The next run will differ, and may be clean. To prove anything we must choose the order.");
    }

    private static String getOwnKey(Client shared, String key) {
        try {
            return key.equals(shared.get(key)) ? "own" : "wrong";
        } catch (RedisException e) {
            return "exception";
        }
    }

    private static void swappedReplies(Redis redis) {
        scene("Swapped replies, forced");
        say("W1 is thread 1 writing its request, R1 is thread 1 reading. We play W1 W2 R2 R1:");
        Outcome ours = new Race(redis, Subjects::sharedClient).play(Schedule.parse(Schedule.SWAP));
        show(ours.timeline());
        expect(ours.replies().equals(List.of("plum", "kiwi")), "each to get the other's value");
        say("Nothing threw. A reply does not say whom it is for, so the first to read takes the first reply.");

        say("The same schedule on one shared instance of the real Jedis:");
        Outcome jedis = new Race(redis, Subjects::sharedJedis).play(Schedule.parse(Schedule.SWAP));
        show(jedis.timeline());
        expect(jedis.replies().equals(ours.replies()), "the same swap");
    }

    private static void mergedRepliesRunningFree(Redis redis) {
        scene("Merged replies");
        say("%d threads each SET ant through one client that reads as step 2 did.", THREADS);
        try (SingleReadClient client = new SingleReadClient(redis.connect(Duration.ofMillis(100)))) {
            List<Fate> fates = Background.together(THREADS, thread -> {
                ClientRunnable task = new ClientRunnable(client, "value" + thread);
                task.run();
                return task.fate();
            });
            say(
                    "This run: %d got one reply, %d got several at once, %d starved.",
                    frequency(fates, Fate.OWN_REPLY),
                    frequency(fates, Fate.MERGED_REPLIES),
                    frequency(fates, Fate.STARVED));
        }
    }

    private static void mergedReplies(Redis redis) {
        say("Forced, with both replies waiting before Alice reads:");
        Outcome outcome = new Race(redis, Subjects::sharedSingleReadClient).mergedReplies();
        show(outcome.timeline());
        expect(outcome.replies().equals(List.of("+OK\r\n+OK\r\n", "Read timed out")), "Alice to take both replies");
    }

    private static void aTornRequest(Redis redis) {
        scene("A torn request, forced");
        say("The lab cuts Alice's SET into two writes, and Bob's SET lands between them:");
        Outcome outcome = new Race(redis, Subjects::sharedClient).tornRequest();
        show(outcome.timeline());
        String stored = redis.admin().get("alice");
        if (stored == null) {
            expect(outcome.replies().get(1).contains("Protocol error"), "a corrupt value or a protocol error");
            say("This server saw a request that nobody sent, refused it and hung up.");
        } else {
            expect(stored.equals("*3\r\n") && !redis.admin().exists("bob"), "a corrupt value");
            say("Alice's key now holds \"%s\", the start of Bob's request.", Bytes.visible(stored));
            say("Bob's SET never ran. The OK that he got was the answer to a request that nobody sent.");
        }
    }

    private static void everySchedule(Redis redis) {
        scene("Every schedule of 3 threads");
        Tally shared = new Race(redis, Subjects::sharedClient).everySchedule(3);
        Tally locked = new Race(redis, Subjects::lockedClient).everySchedule(3);
        show(Tally.HEADING);
        show(shared.row("shared client"));
        show(locked.row("locked client"));
        expect(!shared.wrong().isEmpty() && locked.wrong().isEmpty(), "only the shared client to go wrong");
        say("This covers every order of whole writes and reads, not of every machine instruction.");
        say("A lock is right because it forbids all overlap. For right and side by side, see step 5.");
    }

    private static void yourSchedule(Redis redis, Schedule schedule) {
        scene(schedule + " on a shared client");
        Outcome outcome = new Race(redis, Subjects::sharedClient).play(schedule);
        show(outcome.timeline());
        expect(outcome.isRight() == schedule.readsFollowTheOrderOfWrites(), "order alone to decide");
        say(
                outcome.isRight()
                        ? "Right, by luck: the reads came in the order of the writes."
                        : "Wrong: the reads did not come in the order of the writes.");
    }
}
