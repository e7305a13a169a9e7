package tinyjedis.bonus;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.function.BooleanSupplier;

/**
 * Tuning. Waking a thread costs more than a request, so a thread yields a few times before it waits.
 *
 * <p>Yielding helps only while the cores have no other work. The rule: a slow yield has given the core to such work,
 * so all our threads stop yielding for a pause. Another slow yield soon after that pause makes the next pause longer.
 */
final class Waiting {
    private static final int MAX_YIELDS = 32;

    // A yield is slow if it takes more than this, plus the time for each turn that our other threads took meanwhile.
    private static final long SLOW_YIELD_NANOS = MICROSECONDS.toNanos(400);
    private static final long ONE_TURN_NANOS = MICROSECONDS.toNanos(20);

    private static final long FIRST_PAUSE_NANOS = MILLISECONDS.toNanos(1);
    private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(500);
    private static final int PAUSE_GROWTH = 8;
    private static final long SOON_AFTER_NANOS = MILLISECONDS.toNanos(10);

    // Threads update these without a lock. A lost update costs only speed.
    private volatile int turns;
    private volatile long pauseNanos = FIRST_PAUSE_NANOS;
    private volatile long pausedUntilNanos = System.nanoTime();

    @SuppressWarnings({"ThreadPriorityCheck", "NonAtomicVolatileUpdate"})
    void yieldUntil(BooleanSupplier ready) {
        long start = System.nanoTime();
        for (int i = 0; i < MAX_YIELDS && !isPausedAt(start) && !ready.getAsBoolean(); i++) {
            turns++;
            int turnsBefore = turns;
            Thread.yield();
            long end = System.nanoTime();
            noteYield(start, end, turns - turnsBefore);
            start = end; // saves a reading of the clock
        }
    }

    void noteYield(long startNanos, long endNanos, int turnsOfOthers) {
        boolean wasSlow = endNanos - startNanos > SLOW_YIELD_NANOS + turnsOfOthers * ONE_TURN_NANOS;
        if (!wasSlow || isPausedAt(startNanos)) { // if paused, another thread has reported the same delay
            return;
        }
        boolean isSoonAfter = startNanos - pausedUntilNanos < SOON_AFTER_NANOS;
        long pause = isSoonAfter ? Math.min(PAUSE_GROWTH * pauseNanos, LONGEST_PAUSE_NANOS) : FIRST_PAUSE_NANOS;
        pauseNanos = pause;
        pausedUntilNanos = endNanos + pause;
    }

    boolean isPausedAt(long nanos) {
        return nanos - pausedUntilNanos < 0;
    }
}
