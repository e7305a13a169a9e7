package tinyjedis.benchmarks;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The figures of one run. Each has one value for each round. */
final class Results {
    static final class Cell {
        final DescriptiveStatistics perSecond = new DescriptiveStatistics();
        final DescriptiveStatistics p999Millis = new DescriptiveStatistics();
        final DescriptiveStatistics slowestMillis = new DescriptiveStatistics();
        final DescriptiveStatistics bytesEach = new DescriptiveStatistics();

        void add(Stopwatch.Reading reading, double bytes) {
            perSecond.addValue(reading.perSecond());
            p999Millis.addValue(reading.p999Millis());
            slowestMillis.addValue(reading.slowestMillis());
            bytesEach.addValue(bytes);
        }
    }

    final List<Work> works;
    final DescriptiveStatistics delayedRoundTripMillis = new DescriptiveStatistics();
    private final Map<List<?>, Cell> cells = new HashMap<>();

    Results(List<Work> works) {
        this.works = works;
    }

    Cell of(Work work, Contender contender) {
        return cells.computeIfAbsent(List.of(work, contender), key -> new Cell());
    }

    /** The rate if every thread always had a request on the delayed link. */
    DescriptiveStatistics ceiling(Work work) {
        return new DescriptiveStatistics(Arrays.stream(delayedRoundTripMillis.getValues())
                .map(millis -> work.threads() * 1000 / millis)
                .toArray());
    }

    /** Divides within each round. */
    static DescriptiveStatistics ratio(DescriptiveStatistics own, DescriptiveStatistics other) {
        return new DescriptiveStatistics(IntStream.range(0, (int) own.getN())
                .mapToDouble(round -> own.getElement(round) / other.getElement(round))
                .toArray());
    }

    static double median(DescriptiveStatistics rounds) {
        return rounds.getPercentile(50);
    }
}
