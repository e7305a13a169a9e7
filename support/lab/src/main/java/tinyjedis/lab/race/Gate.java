package tinyjedis.lab.race;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.race.Actor.Stop;
import tinyjedis.lab.threads.Wait;

/** Where one actor waits for its turns. */
final class Gate {
    private final Runnable onStop;
    private int turns;
    private volatile @Nullable Stop stop;

    Gate(Runnable onStop) {
        this.onStop = onStop;
    }

    /** Null from the moment that a turn is given, even if the thread has not woken yet. */
    @Nullable
    Stop stop() {
        return stop;
    }

    synchronized void give(int count) {
        turns += count;
        stop = null;
        notifyAll();
    }

    synchronized void takeBack() {
        turns = 0;
    }

    /** Parks the calling thread, which is the actor or one that works for it, unless a turn is waiting. */
    synchronized void pass(Stop.Before before, int connection) throws InterruptedIOException {
        // Longer than the conductor takes to give up on another actor.
        long deadline = System.nanoTime() + 2 * Wait.DEADLINE.toNanos();
        try {
            while (turns == 0) {
                if (deadline - System.nanoTime() <= 0) {
                    throw new InterruptedIOException("the conductor never gave the next turn");
                }
                stop = new Stop(before, connection, Thread.currentThread());
                onStop.run();
                NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a turn");
        } finally {
            stop = null;
        }
        // The turn that begins a call also pays for its write.
        if (before != Stop.Before.CALL) {
            turns--;
        }
    }
}
