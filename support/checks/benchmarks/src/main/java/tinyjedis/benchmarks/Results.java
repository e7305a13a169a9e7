package tinyjedis.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The readings of one run: one for each round, work and client. */
final class Results {
    record Reading(double perSecond, double p999Millis, double slowestMillis, double bytesEach) {}

    private final Map<List<?>, List<Reading>> readings = new HashMap<>();

    List<Reading> of(Work work, Contender contender) {
        return readings.computeIfAbsent(List.of(work, contender), key -> new ArrayList<>());
    }

    DescriptiveStatistics rounds(Work work, Contender contender, ToDoubleFunction<Reading> figure) {
        return new DescriptiveStatistics(
                of(work, contender).stream().mapToDouble(figure).toArray());
    }

    double median(Work work, Contender contender, ToDoubleFunction<Reading> figure) {
        return rounds(work, contender, figure).getPercentile(50);
    }

    /** Divides within each round. */
    DescriptiveStatistics ratio(Work work, Contender ours, Contender peer, ToDoubleFunction<Reading> figure) {
        double[] own = rounds(work, ours, figure).getValues();
        double[] other = rounds(work, peer, figure).getValues();
        return new DescriptiveStatistics(IntStream.range(0, own.length)
                .mapToDouble(i -> own[i] / other[i])
                .toArray());
    }
}
