package tinyjedis.benchmarks;

import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import tinyjedis.benchmarks.Results.Reading;

/** The results as Markdown that also reads well on a terminal: for each work, its figures and then its ratios. */
final class Report {
    private final Formatter page = new Formatter(Locale.ROOT);
    private final Results results;

    Report(List<Work> works, Results results) {
        this.results = results;
        page.format("Medians of the rounds, with their ranges. Times are in milliseconds.\n");
        for (Work work : works) {
            page.format("\n## %s\n\n", work.label());
            figures(work);
            for (Contender ours : List.of(Contender.POOL, Contender.PIPELINE, Contender.MULTIPLEXER)) {
                work.contenders().forEach(peer -> ratio("", work, ours, peer, Reading::perSecond));
            }
            ratio("slowest command, ", work, Contender.POOL, Contender.JEDIS, Reading::slowestMillis);
        }
    }

    private void figures(Work work) {
        page.format("| Client          | A second |           Range |  p99.9 | Slowest |     Bytes |\n");
        page.format("|-----------------|---------:|----------------:|-------:|--------:|----------:|\n");
        for (Contender contender : work.contenders()) {
            DescriptiveStatistics rate = results.rounds(work, contender, Reading::perSecond);
            double bytes = results.median(work, contender, Reading::bytesEach);
            page.format(
                    "| %-15s | %,8.0f | %15s | %6.1f | %7.1f | %9s |\n",
                    contender.label,
                    rate.getPercentile(50),
                    String.format(Locale.ROOT, "%,.0f-%,.0f", rate.getMin(), rate.getMax()),
                    results.median(work, contender, Reading::p999Millis),
                    results.median(work, contender, Reading::slowestMillis),
                    work.link().isDelayed() ? "" : Math.round(bytes)); // the relay allocates in this JVM too
        }
        page.format("\n");
    }

    private void ratio(String what, Work work, Contender ours, Contender peer, ToDoubleFunction<Reading> figure) {
        if (work.contenders().containsAll(List.of(ours, peer)) && !peer.label.startsWith("our ")) {
            DescriptiveStatistics ratio = results.ratio(work, ours, peer, figure);
            page.format("- %s%s / %s: ", what, ours.label, peer.label);
            page.format("%.2f (%.2f-%.2f)\n", ratio.getPercentile(50), ratio.getMin(), ratio.getMax());
        }
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
