package tinyjedis.benchmarks;

import static tinyjedis.benchmarks.Contender.JEDIS;
import static tinyjedis.benchmarks.Contender.MULTIPLEXER;
import static tinyjedis.benchmarks.Contender.POOL;
import static tinyjedis.benchmarks.Contender.TUNED_LETTUCE;
import static tinyjedis.benchmarks.Contender.WIDE_JEDIS;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.CombinedDomainCategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Small GETs by thread count, with a panel for each link. */
final class Chart {
    private static final List<Contender> SHOWN = List.of(POOL, JEDIS, WIDE_JEDIS, TUNED_LETTUCE, MULTIPLEXER);

    /** Blues for ours, and warm colours for the real clients. */
    private static final int[] COLOURS = {0x74b3d8, 0xf0a35e, 0xd95f02, 0xe6c229, 0x08468b};

    private Chart() {}

    static void draw(List<Work> works, Results results, Path file) throws IOException {
        System.setProperty("java.awt.headless", "true");
        CombinedDomainCategoryPlot panels = new CombinedDomainCategoryPlot(new CategoryAxis("Threads"));
        panels.setGap(20);
        for (Link link : Link.values()) {
            CategoryPlot panel = panel(link, bars(works, results, link));
            panels.add(panel);
            panels.setFixedLegendItems(panel.getLegendItems());
        }
        JFreeChart chart = new JFreeChart("Thousands of small GETs a second (higher is better)", panels);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 860, 860);
    }

    private static DefaultCategoryDataset bars(List<Work> works, Results results, Link link) {
        DefaultCategoryDataset bars = new DefaultCategoryDataset();
        // Every panel needs every column, because they share one axis.
        works.forEach(work -> bars.addValue(null, POOL.label, String.valueOf(work.threads())));
        for (Work work : works) {
            if (work.isSmallGet() && work.link() == link) {
                for (Contender contender : SHOWN) {
                    Double thousands = work.contenders().contains(contender)
                            ? results.median(work, contender, Results.Reading::perSecond) / 1000
                            : null;
                    bars.addValue(thousands, contender.label, String.valueOf(work.threads()));
                }
            }
        }
        return bars;
    }

    private static CategoryPlot panel(Link link, DefaultCategoryDataset bars) {
        BarRenderer renderer = new BarRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setItemMargin(0.05);
        NumberFormat oneDecimal = NumberFormat.getInstance(Locale.ROOT);
        oneDecimal.setMaximumFractionDigits(1);
        renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator("{2}", oneDecimal));
        renderer.setDefaultItemLabelsVisible(true);
        for (int series = 0; series < COLOURS.length; series++) {
            renderer.setSeriesPaint(series, new Color(COLOURS[series]));
        }
        NumberAxis rate = new NumberAxis(link.label);
        rate.setUpperMargin(0.12);
        CategoryPlot panel = new CategoryPlot(bars, null, rate, renderer);
        panel.setOutlineVisible(false);
        return panel;
    }
}
