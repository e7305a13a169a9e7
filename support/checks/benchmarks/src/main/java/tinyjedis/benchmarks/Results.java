package tinyjedis.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;

/** The figures of one run. */
final class Results {
    static final class Cell {
        final DescriptiveStatistics perSecond = new DescriptiveStatistics();
        final DescriptiveStatistics bytesEach = new DescriptiveStatistics();
        double p99Micros;
    }

    private final Map<List<?>, Cell> cells = new HashMap<>();

    Cell of(Work work, Contender contender) {
        return cells.computeIfAbsent(List.of(work, contender), key -> new Cell());
    }

    void addThroughput(Work work, Contender contender, RunResult run) {
        Cell cell = of(work, contender);
        // Not JMH's score, a sum of each thread's own rate, which an unfair lock inflates many times over.
        IterationResult only =
                run.getAggregatedResult().getIterationResults().iterator().next();
        double seconds = only.getParams().getTime().convertTo(TimeUnit.MILLISECONDS) / 1000.0;
        cell.perSecond.addValue(only.getMetadata().getMeasuredOps() / seconds);
        cell.bytesEach.addValue(Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore());
    }

    void addLatency(Work work, Contender contender, RunResult run) {
        of(work, contender).p99Micros = run.getPrimaryResult().getStatistics().getPercentile(99) * 1e6;
    }

    /** One ratio of throughputs for each round. */
    DescriptiveStatistics ratio(Work work, Contender contender, Contender yardstick) {
        double[] own = of(work, contender).perSecond.getValues();
        double[] other = of(work, yardstick).perSecond.getValues();
        return new DescriptiveStatistics(IntStream.range(0, own.length)
                .mapToDouble(round -> own[round] / other[round])
                .toArray());
    }
}
