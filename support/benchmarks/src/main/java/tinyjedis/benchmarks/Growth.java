package tinyjedis.benchmarks;

import static tinyjedis.lab.Narrator.expect;

import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.Allocation;
import tinyjedis.lab.Redis;

/** Shows whether ten times the data costs step 5's client ten times the time and memory. */
final class Growth {
    private static final int REPEATS = 7;

    private Growth() {}

    static String table(Redis redis) {
        StringBuilder table =
                new StringBuilder("\n## Growth\n\n| Work | Milliseconds | MiB allocated |\n|---|--:|--:|\n");
        try (Client client = new Client(new Connection(redis.connect()))) {
            for (int mebibytes : new int[] {10, 100}) {
                Entry entry = new Entry(0, mebibytes * Work.LARGE);
                table.append(row("SET, " + mebibytes + " MiB", () -> client.set(entry.key, entry.value)));
                table.append(
                        row("GET, " + mebibytes + " MiB", () -> expect(entry.is(client.get(entry.key)), "the value")));
            }
            for (int length : new int[] {100_000, 1_000_000}) {
                client.del("0");
                client.call(
                        "RPUSH",
                        IntStream.rangeClosed(0, length)
                                .mapToObj(Integer::toString)
                                .toArray(String[]::new));
                table.append(row(
                        String.format(Locale.ROOT, "LRANGE, %,d elements", length),
                        () -> expect(
                                client.call("LRANGE", "0", "0", "-1").asList().size() == length, "the list")));
            }
        }
        return table.toString();
    }

    private static String row(String name, Runnable work) {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        double bytes = 0;
        for (int i = 0; i < REPEATS; i++) {
            long start = System.nanoTime();
            bytes = (double) Allocation.during(work);
            millis.addValue((System.nanoTime() - start) / 1e6);
        }
        return String.format(Locale.ROOT, "| %s | %.0f | %.0f |\n", name, Report.median(millis), bytes / Work.LARGE);
    }
}
