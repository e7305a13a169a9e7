package tinyjedis.benchmarks;

import static tinyjedis.benchmarks.Contender.JEDIS;
import static tinyjedis.benchmarks.Contender.LETTUCE;
import static tinyjedis.benchmarks.Contender.MULTIPLEXER;
import static tinyjedis.benchmarks.Contender.PIPELINE;
import static tinyjedis.benchmarks.Contender.POOL;

import java.util.Locale;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The results as Markdown tables. */
final class Report {
    private final Results results;
    private final StringBuilder page = new StringBuilder();

    private Report(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        Report report = new Report(results);
        report.goals();
        report.everyFigure();
        return report.page.toString();
    }

    private void goals() {
        line("## Ratios\n\n| Client | Work | Against | Ratio | Range | Goal |\n|---|---|---|--:|--:|---|");
        for (Work work : Work.ALL) {
            if (work.contenders().contains(PIPELINE)) {
                goal(work, PIPELINE, JEDIS, 1);
                continue;
            }
            goal(work, POOL, JEDIS, 1);
            if (work.valueBytes() == Work.SMALL) {
                if (work.threads() == 1) {}
                goal(work, MULTIPLEXER, JEDIS, work.threads() == 64 ? 3 : 1);
                if (work.threads() == 64) {
                    goal(work, MULTIPLEXER, LETTUCE, 2);
                }
            }
        }
    }

    private void goal(Work work, Contender ours, Contender yardstick, double goal) {
        DescriptiveStatistics ratio = results.ratio(work, ours, yardstick);
        line(
                "| %s | %s | %s | %.2f | %.2f-%.2f | %.2f, %s |",
                ours.label,
                work.label(),
                yardstick.label,
                median(ratio),
                ratio.getMin(),
                ratio.getMax(),
                goal,
                median(ratio) >= goal ? "met" : "missed");
    }

    private void everyFigure() {
        line("\n## Every figure\n");
        line("| Work | Client | Per second | Range | p99, microseconds | Bytes allocated |\n|---|---|--:|--:|--:|--:|");
        for (Work work : Work.ALL) {
            for (Contender contender : work.contenders()) {
                Results.Cell cell = results.of(work, contender);
                line(
                        "| %s | %s | %,.0f | %,.0f-%,.0f | %,.0f | %,.0f |",
                        work.label(),
                        contender.label,
                        median(cell.perSecond),
                        cell.perSecond.getMin(),
                        cell.perSecond.getMax(),
                        cell.p99Micros,
                        median(cell.bytesEach));
            }
        }
    }

    static double median(DescriptiveStatistics samples) {
        return samples.getPercentile(50);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void line(String format, Object... values) {
        page.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
