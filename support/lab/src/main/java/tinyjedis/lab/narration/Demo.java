package tinyjedis.lab.narration;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Language;
import tinyjedis.lab.Words;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;

/** Runs a demo's scenes on a Redis, and cleans up whatever happens. */
public final class Demo {
    public interface Scenes<R extends Redis> {
        void play(R redis) throws Exception;
    }

    public interface Program {
        void run(String[] args) throws Exception;
    }

    private static volatile boolean stopping;

    private Demo() {}

    /** {@code keys} names every key that the scenes write. Exits with code 1 if they fail. */
    public static void run(String title, List<String> keys, Scenes<Redis> scenes) {
        run(title, () -> Redis.forDemo(keys), redis -> {
            mentionTheChineseLesson();
            scenes.play(redis);
        });
    }

    /** The same, after a step's Main. Each has a server of its own, so no edit to Main can spoil a scene. */
    public static void tour(String title, Program main, List<String> keys, Scenes<Redis> scenes) {
        if (!System.getProperty("schedule", "").isBlank()) {
            run(title, keys, scenes);
            return;
        }
        run(title, () -> Redis.forTour(keys), redis -> {
            mentionTheChineseLesson();
            Narrator.scene("Main");
            runMain(main);
            scenes.play(redis);
        });
        System.exit(0); // an edited Main may have left a thread running
    }

    /** The scenes are narrated in English only. */
    public static void mentionTheChineseLesson() {
        Language.checkOption();
        if (Language.current() == Language.CHINESE) {
            Narrator.paragraph(new Words("lab").text("lang.englishDemo"));
        }
    }

    private static void runMain(Program main) throws Exception {
        try {
            main.run(new String[0]);
        } catch (LabException | InterruptedException e) {
            throw e;
        } catch (Exception e) {
            if (stopping) {
                throw e;
            }
            System.out.println("Main threw " + Bytes.printable(e.toString()));
            Arrays.stream(e.getStackTrace())
                    .filter(frame -> frame.getClassName().matches("tinyjedis\\.(?!lab|.*tour).*"))
                    .forEach(frame -> System.out.println("    at " + frame));
        }
    }

    /** For scenes that are too rough for a reader's own server. */
    public static void runOnThrowaway(String title, Scenes<ThrowawayRedis> scenes) {
        run(title, ThrowawayRedis::start, redis -> {
            Narrator.say("%s", redis.describe());
            scenes.play(redis);
        });
    }

    /** True, with a word of why, if the demo runs on a reader's own client and a scene needs more than is asked of it. */
    public static boolean beyondTheStages(String scene, String need) {
        boolean beyond = Boolean.getBoolean("readersClient");
        if (beyond) {
            Narrator.say("The scene \"%s\" is skipped: the stages do not ask for %s.", scene, need);
        }
        return beyond;
    }

    private static <R extends Redis> void run(String title, Supplier<R> server, Scenes<R> scenes) {
        CountDownLatch cleanedUp = new CountDownLatch(1);
        Thread demo = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(demo, cleanedUp)));
        try {
            Narrator.title(title);
            try (R redis = server.get()) {
                scenes.play(redis);
            } finally {
                cleanedUp.countDown();
            }
        } catch (Exception e) {
            if (!stopping) {
                Narrator.complain(e instanceof LabException ? "" + e.getMessage() : "The demo stopped early: " + e);
                System.exit(1);
            }
        }
    }

    /** On Ctrl-C the demo's own thread removes its keys, so that no scene can write one afterwards. */
    private static void stop(Thread demo, CountDownLatch cleanedUp) {
        stopping = true;
        demo.interrupt();
        try {
            if (!cleanedUp.await(Wait.DEADLINE.toSeconds(), SECONDS)) {
                Narrator.complain("The demo did not stop in time to remove its keys.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
