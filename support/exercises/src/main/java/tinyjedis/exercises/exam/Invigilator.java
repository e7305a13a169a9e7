package tinyjedis.exercises.exam;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.apache.commons.lang3.ArrayUtils.EMPTY_BYTE_ARRAY;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import tinyjedis.lab.stages.Story;
import tinyjedis.lab.threads.Wait;

/** Runs a test on a thread of its own, for as long as it gets anywhere. Slow code is not stopped while it does. */
final class Invigilator {
    /** Shorter than any deadline in a test, so that the threads are seen while they are still stuck. */
    private static final Duration PATIENCE = Wait.DEADLINE.dividedBy(2);

    private static final Duration LONGEST_TEST = Wait.DEADLINE.multipliedBy(6);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration TIME_TO_END = Duration.ofSeconds(1);

    private final Diagnosis diagnosis;
    private final Set<Thread> ours = new HashSet<>();
    private volatile String lastThreadStartedAt = "";

    /** Given up when memory has run out, to make room for saying so. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte[] reserve = new byte[8 * 1024 * 1024];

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
        tester.start();
        // Ticks are counted, and no clock is read, so that a machine that was asleep is not taken for a hang.
        Duration total = Duration.ZERO;
        Duration still = Duration.ZERO;
        long progress = progress();
        while (still.compareTo(PATIENCE) < 0 && total.compareTo(LONGEST_TEST) < 0) {
            try {
                return task.get(TICK.toMillis(), MILLISECONDS).map(failure -> explain(failure, test));
            } catch (ExecutionException e) {
                return Optional.of(explain(Objects.requireNonNull(e.getCause()), test));
            } catch (OutOfMemoryError e) {
                return Optional.of(explain(e, test));
            } catch (TimeoutException e) {
                long now = progress();
                still = now == progress ? still.plus(TICK) : Duration.ZERO;
                total = total.plus(TICK);
                progress = now;
            }
        }
        return Optional.of(diagnosis.ofStandstill(still.compareTo(PATIENCE) < 0 ? total : still, test, tester));
    }

    private String explain(Throwable failure, StageTest test) {
        reserve = EMPTY_BYTE_ARRAY;
        return diagnosis.ofFailure(failure, test);
    }

    /** A race shows that it moves by starting the next schedule's threads. */
    private static long progress() {
        return Story.progress() + ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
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
                List<Thread> left = threads.stream()
                        .filter(other -> other.isAlive() || other.equals(thread))
                        .toList();
                return Optional.of(Diagnosis.ofThreadsLeft(left, lastThreadStartedAt));
            }
        }
        return Optional.empty();
    }
}
