package tinyjedis.bonus;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.BooleanSupplier;

/** Tuning. Waking a thread costs more than a request, so a thread yields a few times before it waits. A side matter. */
final class Waiting {
    private static final int MAX_YIELDS = 32;
    private static final long MILLISECOND = 1_000_000;

    // Threads update these without a lock. A lost update costs only speed.
    private volatile int yields;
    private volatile long pauseNanos = MILLISECOND;
    private volatile long pausedUntilNanos = System.nanoTime();

    @SuppressWarnings({"ThreadPriorityCheck", "NonAtomicVolatileUpdate"})
    void yieldUntil(BooleanSupplier ready) {
        for (int i = 0; i < MAX_YIELDS && !ready.getAsBoolean() && System.nanoTime() - pausedUntilNanos >= 0; i++) {
            long start = System.nanoTime();
            int before = ++yields;
            Thread.yield();
            long end = System.nanoTime();
            // Our other threads need about 20 microseconds each. A much slower yield gave the core to other work.
            if (end - start > 400_000 + 20_000L * (yields - before) && start - pausedUntilNanos >= 0) {
                boolean isSoonAgain = start - pausedUntilNanos < 10 * MILLISECOND;
                pauseNanos = isSoonAgain ? Math.min(8 * pauseNanos, 500 * MILLISECOND) : MILLISECOND;
                pausedUntilNanos = end + pauseNanos;
            }
        }
    }

    <T> T take(BlockingQueue<T> queue) {
        while (true) {
            try {
                yieldUntil(() -> !queue.isEmpty());
                return queue.take();
            } catch (InterruptedException | OutOfMemoryError e) {
                // Callers depend on the writer and the reader, so these go on.
            }
        }
    }

    /** Tries until there is enough memory, and so may add an item twice. */
    <T> void addAll(BlockingQueue<T> queue, List<T> items) {
        try {
            queue.addAll(items);
        } catch (OutOfMemoryError e) {
            addAll(queue, items);
        }
    }
}
