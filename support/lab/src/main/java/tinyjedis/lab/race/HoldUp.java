package tinyjedis.lab.race;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Asks the JVM whether another actor keeps this one from moving, whatever kind of lock or queue lies between them. */
record HoldUp(Actor actor, List<Actor> cast, long cpuBefore, long waitsBefore) {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** A move takes microseconds, so a thread that burns this much processor time without making one is spinning. */
    private static final Duration SPINNING = Duration.ofMillis(100);

    private static final Duration STILL_SPINNING = Duration.ofMillis(20);

    static HoldUp watch(Actor actor, List<Actor> cast) {
        return new HoldUp(actor, cast, THREADS.getThreadCpuTime(actor.getId()), 0);
    }

    /**
     * A thread that has been unparked looks parked until it next runs. So this wakes the waiter for no reason, as
     * {@code park} allows. If it checks its condition and parks again, it really is still waiting.
     */
    static HoldUp nudge(Actor waiter, List<Actor> cast) {
        ThreadInfo info = THREADS.getThreadInfo(waiter.getId());
        long cpu = THREADS.getThreadCpuTime(waiter.getId());
        LockSupport.unpark(waiter);
        return new HoldUp(waiter, cast, cpu, info == null ? 0 : info.getWaitedCount());
    }

    boolean isSeen() {
        ThreadInfo info = THREADS.getThreadInfo(actor.getId());
        return info != null && isSeen(info, SPINNING);
    }

    boolean isSeenAgain() {
        ThreadInfo info = THREADS.getThreadInfo(actor.getId(), 1);
        if (info == null || info.getStackTrace().length == 0 || !isSeen(info, STILL_SPINNING)) {
            return false;
        }
        // No nudge reaches Object.wait, and none is needed: notify changes the thread's state at once.
        return !info.getThreadState().name().endsWith("WAITING")
                || info.getStackTrace()[0].getClassName().equals(Object.class.getName())
                || info.getWaitedCount() > waitsBefore;
    }

    private boolean isSeen(ThreadInfo info, Duration spinning) {
        if (cast.stream().noneMatch(Actor::mayHoldUpOthers)) {
            return false;
        }
        return switch (info.getThreadState()) {
            case WAITING, TIMED_WAITING -> true;
            // The JVM's own monitors, such as a class loader's, block a thread only for a moment.
            case BLOCKED -> cast.stream().anyMatch(other -> other.getId() == info.getLockOwnerId());
            default -> THREADS.getThreadCpuTime(actor.getId()) - cpuBefore > spinning.toNanos();
        };
    }
}
