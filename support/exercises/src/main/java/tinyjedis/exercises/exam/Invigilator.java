package tinyjedis.exercises.exam;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import tinyjedis.lab.stages.Story;
import tinyjedis.lab.threads.Wait;

/** Runs a test on a thread of its own, for as long as it gets anywhere. Slow code is not stopped while it does. */
final class Invigilator {
    private static final long TICK_MILLIS = 100;

    /** Shorter than any deadline in a test, so that the threads are seen while they are still stuck. */
    private static final long TICKS_OF_PATIENCE = Wait.DEADLINE.toMillis() / 2 / TICK_MILLIS;

    private static final long TICKS_IN_ALL = 12 * TICKS_OF_PATIENCE;
    private static final int RESERVE_BYTES = 8 * 1024 * 1024;
    private static final byte[] NO_RESERVE = {};
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Duration TIME_TO_END = Duration.ofSeconds(1);

    private final Diagnosis diagnosis;
    private final Set<Thread> ours = new HashSet<>();
    private volatile String lastThreadStartedAt = "";

    /** Held during a test and given up after it, so that there is room to say that memory ran out. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte[] reserve = NO_RESERVE;

    /** The JDK calls childValue while a thread is being made, which shows who makes it. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Boolean> births = new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean parent) {
            String place = diagnosis.places(new Throwable().getStackTrace());
            if (!place.isEmpty()) {
                lastThreadStartedAt = place;
            }
            return parent;
        }
    };

    Invigilator(Diagnosis diagnosis) {
        this.diagnosis = diagnosis;
    }

    /** Empty if the test passes. */
    Optional<String> watch(StageTest test, Callable<Optional<Throwable>> work) throws InterruptedException {
        if (ours.isEmpty()) {
            ours.addAll(Thread.getAllStackTraces().keySet());
            births.set(true);
        }
        FutureTask<Optional<Throwable>> task = new FutureTask<>(work);
        Thread tester = new Thread(task, "the test");
        reserve = new byte[RESERVE_BYTES];
        tester.start();
        long ticksWaited = awaitEndOrStandstill(tester);
        reserve = NO_RESERVE;
        if (tester.isAlive()) {
            return Optional.of(diagnosis.ofStandstill(Duration.ofMillis(ticksWaited * TICK_MILLIS), test, tester));
        }
        try {
            return task.get().map(failure -> diagnosis.ofFailure(failure, test));
        } catch (ExecutionException e) { // JUnit lets an OutOfMemoryError through
            return Optional.of(diagnosis.ofFailure(Objects.requireNonNull(e.getCause()), test));
        }
    }

    /**
     * Allocates nothing, as the heap may be full. It counts ticks and reads no clock, so that a machine that was asleep
     * is not taken for a hang.
     */
    private static long awaitEndOrStandstill(Thread tester) throws InterruptedException {
        long still = 0;
        for (long total = 0; total < TICKS_IN_ALL; total++) {
            long before = progress();
            tester.join(TICK_MILLIS);
            still = progress() == before ? still + 1 : 0;
            if (!tester.isAlive() || still == TICKS_OF_PATIENCE) {
                return still;
            }
        }
        return TICKS_IN_ALL;
    }

    /** A race shows that it moves by starting the next schedule's threads. */
    private static long progress() {
        return Story.progress() + THREADS.getTotalStartedThreadCount();
    }

    Optional<String> threadsLeftBehind() throws InterruptedException {
        if (lastThreadStartedAt.isEmpty()) {
            return Optional.empty();
        }
        List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.isDaemon() && !ours.contains(thread))
                .toList();
        for (Thread thread : threads) {
            thread.join(TIME_TO_END.toMillis());
            if (thread.isAlive()) {
                return Optional.of(Diagnosis.ofThreadLeft(thread, lastThreadStartedAt));
            }
        }
        return Optional.empty();
    }
}
