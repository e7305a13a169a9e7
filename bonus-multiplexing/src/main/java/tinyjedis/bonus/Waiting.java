package tinyjedis.bonus;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.BooleanSupplier;

/** Tuning. Waking a thread costs more than a request, so a thread yields a few times before it waits. A side matter. */
final class Waiting {
    private static final int MAX_YIELDS = 32;
    private static final long SLOW_YIELD_NANOS = 3_000_000;
    private static final long MAX_PAUSE_NANOS = 100_000_000;

    private volatile long pausedUntilNanos = System.nanoTime();

    @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
    void yieldUntil(BooleanSupplier ready) {
        for (int i = 0; i < MAX_YIELDS && !ready.getAsBoolean() && System.nanoTime() - pausedUntilNanos >= 0; i++) {
            long start = System.nanoTime();
            Thread.yield();
            long took = System.nanoTime() - start;
            if (took > SLOW_YIELD_NANOS) { // other work needs the cores, and each yield would lose a time slice
                pausedUntilNanos = start + Math.min(20 * took, MAX_PAUSE_NANOS);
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
