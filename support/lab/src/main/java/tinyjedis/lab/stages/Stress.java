package tinyjedis.lab.stages;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/**
 * Lets threads run free, for mistakes that lie between two instructions, where no socket can hold a thread.
 *
 * <p>Such a gap is nanoseconds wide. So the checker weaves calls to {@link #maybePause} into the reader's classes, and
 * half of each stress runs with them on. Right code is right however its threads are paused.
 */
public final class Stress {
    public static final int THREADS = 6;

    /** The checker asks for more than the course's own build needs. */
    private static final Duration HALF = Duration.ofMillis(Long.getLong("lab.stressMillis", 40) / 2);

    /** On a busy machine a half goes on for longer, up to a limit, to get this much done. */
    private static final long MIN_ROUNDS = 2 * HALF.toMillis();

    private static final Duration LONGEST_HALF = HALF.multipliedBy(10);
    private static final Duration PAUSE = Duration.ofNanos(60_000);
    private static final int ONE_PAUSE_IN = 8;

    private static volatile boolean isPausing;

    private Stress() {}

    /** Yields, because sleeping or parking would use up an interrupt or a permit that the code is waiting for. */
    @SuppressWarnings("ThreadPriorityCheck")
    public static void maybePause() {
        if (isPausing && ThreadLocalRandom.current().nextInt(ONE_PAUSE_IN) == 0) {
            long start = System.nanoTime();
            while (System.nanoTime() - start < PAUSE.toNanos()) {
                Thread.yield();
            }
        }
    }

    /** Each thread plays the round again and again. The first failure ends the stress, and is thrown. */
    public static void repeat(Consumer<Caller> round) throws InterruptedException, TimeoutException {
        try {
            isPausing = true;
            half(round);
        } finally {
            isPausing = false;
        }
        half(round);
    }

    private static void half(Consumer<Caller> round) throws InterruptedException, TimeoutException {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        AtomicInteger running = new AtomicInteger(THREADS);
        AtomicInteger rounds = new AtomicInteger();
        long start = System.nanoTime();
        for (Caller caller : Caller.ALL.subList(0, THREADS)) {
            Background.start(caller.name(), () -> {
                try {
                    do {
                        round.accept(caller);
                    } while (!ended.isDone() && !isEnough(System.nanoTime() - start, rounds.incrementAndGet()));
                    return running.decrementAndGet() == 0 && ended.complete(true);
                } catch (Throwable e) {
                    return ended.completeExceptionally(e);
                }
            });
        }
        try {
            ended.get(Wait.DEADLINE.toSeconds(), SECONDS);
        } catch (ExecutionException e) {
            throw asRuntimeException(e.getCause() == null ? e : e.getCause());
        }
    }

    private static boolean isEnough(long nanos, int rounds) {
        return nanos > (rounds < MIN_ROUNDS ? LONGEST_HALF : HALF).toNanos();
    }
}
