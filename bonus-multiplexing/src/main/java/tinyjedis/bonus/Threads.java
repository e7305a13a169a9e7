package tinyjedis.bonus;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** How the multiplexer's threads are made, and how they and its callers wait for each other. A side matter. */
final class Threads {
    /** Waking a parked thread costs more than a request does, and a nearby server answers within these yields. */
    private static final int YIELDS_BEFORE_PARKING = 64;

    /** A yield to a thread that computes loses a whole time slice, so while the cores are that busy we park. */
    private static final long SLOW_YIELD_NANOS = Duration.ofMillis(2).toNanos();

    private static final int PARKS_AFTER_A_SLOW_YIELD = 1000;
    private static final AtomicInteger parksLeft = new AtomicInteger();

    private Threads() {}

    /** A daemon, so that a client that nobody closes does not keep the JVM alive. */
    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    /** One step of a wait that {@link LockSupport#unpark} ends. It may return early, so call it in a loop. */
    @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
    static void pause(int pausesSoFar) {
        if (pausesSoFar >= YIELDS_BEFORE_PARKING || (parksLeft.get() > 0 && parksLeft.getAndDecrement() > 0)) {
            LockSupport.park();
            return;
        }
        long start = System.nanoTime();
        Thread.yield();
        if (System.nanoTime() - start > SLOW_YIELD_NANOS) {
            parksLeft.set(PARKS_AFTER_A_SLOW_YIELD);
        }
    }

    /** The same for our own threads, which only {@code close} ends. An interrupted thread could never park again. */
    static void idle(int pausesSoFar) {
        Thread.interrupted();
        pause(pausesSoFar);
    }
}
