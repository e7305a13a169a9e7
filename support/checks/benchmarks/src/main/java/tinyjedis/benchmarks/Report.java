package tinyjedis.benchmarks;

import static tinyjedis.benchmarks.Contender.FAIR_JEDIS;
import static tinyjedis.benchmarks.Contender.JEDIS;
import static tinyjedis.benchmarks.Contender.LETTUCE;
import static tinyjedis.benchmarks.Contender.MULTIPLEXER;
import static tinyjedis.benchmarks.Contender.PIPELINE;
import static tinyjedis.benchmarks.Contender.POOL;
import static tinyjedis.benchmarks.Contender.WIDE_JEDIS;
import static tinyjedis.benchmarks.Results.median;

import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The results as Markdown that also reads well on a terminal: for each work, its figures and then its ratios. */
final class Report {
    private final Results results;
    private final StringBuilder page = new StringBuilder();

    private Report(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        Report report = new Report(results);
        report.line("Medians of the rounds, with their ranges. Times are in milliseconds.");
        report.line("A bare socket's round trip at +1 ms: %.2f.", median(results.delayedRoundTripMillis));
        for (Work work : results.works) {
            report.line("\n## %s\n", work.label());
            report.figures(work);
            report.ratios(work);
        }
        return report.page.toString();
    }

    private void figures(Work work) {
        line("| Client          | A second |           Range |  p99.9 | Slowest |     Bytes |");
        line("|-----------------|---------:|----------------:|-------:|--------:|----------:|");
        for (Contender contender : work.contenders()) {
            Results.Cell cell = results.of(work, contender);
            line(
                    "| %-15s | %,8.0f | %15s | %6.1f | %7.1f | %9s |",
                    contender.label,
                    median(cell.perSecond),
                    format("%,.0f-%,.0f", cell.perSecond.getMin(), cell.perSecond.getMax()),
                    median(cell.p999Millis),
                    median(cell.slowestMillis),
                    // The relay allocates in this JVM too.
                    work.link() == Link.DELAYED ? "" : format("%,.0f", median(cell.bytesEach)));
        }
        line("");
    }

    private void ratios(Work work) {
        compare(work, POOL, JEDIS, FAIR_JEDIS);
        compare(work, PIPELINE, JEDIS, LETTUCE);
        compare(work, MULTIPLEXER, JEDIS, WIDE_JEDIS, LETTUCE);
        if (work.link() == Link.DELAYED && work.contenders().contains(MULTIPLEXER)) {
            ratio(
                    "our multiplexer / (threads / round trip)",
                    results.of(work, MULTIPLEXER).perSecond,
                    results.ceiling(work));
        }
        if (work.contenders().containsAll(List.of(POOL, JEDIS)) && work.threads() > Contender.POOL_SIZE) {
            ratio(
                    "slowest command, our pool / Jedis",
                    results.of(work, POOL).slowestMillis,
                    results.of(work, JEDIS).slowestMillis);
        }
    }

    private void compare(Work work, Contender ours, Contender... yardsticks) {
        for (Contender yardstick : yardsticks) {
            if (work.contenders().containsAll(List.of(ours, yardstick))) {
                ratio(
                        ours.label + " / " + yardstick.label,
                        results.of(work, ours).perSecond,
                        results.of(work, yardstick).perSecond);
            }
        }
    }

    private void ratio(String name, DescriptiveStatistics own, DescriptiveStatistics other) {
        DescriptiveStatistics ratio = Results.ratio(own, other);
        line("- %s: %.2f (%.2f-%.2f)", name, median(ratio), ratio.getMin(), ratio.getMax());
    }

    private void line(String format, Object... values) {
        page.append(format(format, values)).append('\n');
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
