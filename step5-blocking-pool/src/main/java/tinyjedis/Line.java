package tinyjedis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Makes the takers of a queue wait their turn. A side matter.
 *
 * <p>A sleeping thread is slow to wake, so a thread that returns an item and at once takes another would beat it
 * every time. Strict order costs a wake-up for each item, so a newcomer may jump the line while it is moving fast.
 */
final class Line {
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(10);

    /** Its holder is the head of the line, and the only thread that waits at the queue itself. */
    private final ReentrantLock head = new ReentrantLock(true);

    private volatile long headArrivedNanos = System.nanoTime();

    /** Returns null if no item came in time. */
    <T> @Nullable T take(BlockingQueue<T> queue, Duration maxWait) throws InterruptedException {
        long arrived = System.nanoTime();
        boolean mayJump = arrived - headArrivedNanos < PATIENCE_NANOS || !(head.isLocked() || head.hasQueuedThreads());
        T item = mayJump ? queue.poll(0, NANOSECONDS) : null;
        if (item != null) {
            return item;
        }
        long maxNanos = NANOSECONDS.convert(maxWait);
        if (!head.tryLock(maxNanos, NANOSECONDS)) {
            return queue.poll(); // nobody is refused while an item lies there
        }
        try {
            headArrivedNanos = arrived;
            return queue.poll(maxNanos - (System.nanoTime() - arrived), NANOSECONDS);
        } finally {
            head.unlock();
        }
    }
}
