package tinyjedis.benchmarks;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Small GETs by thread count, as a picture. */
final class Chart {
    /** Blues for ours, warm colours for the real clients and grey for the floor. */
    private static final int[] COLOURS = {0xa6cee3, 0x4a98c9, 0x08468b, 0xd95f02, 0xe6ab02, 0x999999};

    private Chart() {}

    static void draw(Results results, Path file) throws IOException {
        System.setProperty("java.awt.headless", "true");
        DefaultCategoryDataset bars = new DefaultCategoryDataset();
        for (Work work : Work.ALL) {
            if (work.method().equals("get") && work.valueBytes() == Work.SMALL) {
                for (Contender contender : work.contenders()) {
                    bars.addValue(Report.median(results.of(work, contender).perSecond), contender.label, work.label());
                }
            }
        }
        JFreeChart chart = ChartFactory.createBarChart("Small GETs per second (higher is better)", "", "", bars);
        CategoryPlot plot = chart.getCategoryPlot();
        plot.setBackgroundPaint(Color.WHITE);
        plot.setRangeGridlinePaint(Color.GRAY);
        plot.setOutlineVisible(false);
        BarRenderer renderer = (BarRenderer) plot.getRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setItemMargin(0.05);
        for (int series = 0; series < COLOURS.length; series++) {
            renderer.setSeriesPaint(series, new Color(COLOURS[series]));
        }
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 860, 420);
    }
}
