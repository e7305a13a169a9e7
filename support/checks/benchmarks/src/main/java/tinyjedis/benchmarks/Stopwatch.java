package tinyjedis.benchmarks;

import java.time.Duration;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/**
 * Times every operation of one turn. JMH's own figures would flatter an unfair client: its rate is a
 * sum of each thread's own, and its percentiles come from a sample, which can miss the slowest.
 */
final class Stopwatch {
    private final Histogram nanos = new AtomicHistogram(Duration.ofMinutes(1).toNanos(), 2);
    private final long start = System.nanoTime();

    record Reading(double perSecond, double p999Millis, double slowestMillis) {}

    void record(long operationStart) {
        nanos.recordValue(System.nanoTime() - operationStart);
    }

    Reading read() {
        return new Reading(
                nanos.getTotalCount() * 1e9 / (System.nanoTime() - start),
                nanos.getValueAtPercentile(99.9) / 1e6,
                nanos.getMaxValue() / 1e6);
    }
}
