package tinyjedis.lab.threads;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts memory in a way that depends on neither the heap's size nor the collector's timing. */
public final class Allocation {
    private Allocation() {}

    /** All the bytes that this thread allocates during the work, garbage included. */
    public static long during(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
