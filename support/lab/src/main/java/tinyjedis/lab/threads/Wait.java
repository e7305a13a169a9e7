package tinyjedis.lab.threads;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits, with a deadline, for something that offers no latch. */
public final class Wait {
    /** Generous, because it is reached only when something is wrong. */
    public static final Duration DEADLINE = Duration.ofSeconds(Long.getLong("lab.deadlineSeconds", 10));

    private Wait() {}

    public static void until(String what, Callable<Boolean> condition) {
        polling(what).until(condition);
    }

    public static void until(String what, Duration deadline, Callable<Boolean> condition) {
        polling(what).atMost(deadline).until(condition);
    }

    /** Returns the first sample that is wanted. */
    public static <T> T until(String what, Callable<T> sample, Predicate<? super T> wanted) {
        return polling(what).until(sample, wanted);
    }

    private static ConditionFactory polling(String what) {
        return Awaitility.await(what)
                .atMost(DEADLINE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
