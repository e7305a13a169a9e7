package tinyjedis.benchmarks;

import static tinyjedis.benchmarks.Contender.FAIR_JEDIS;
import static tinyjedis.benchmarks.Contender.JEDIS;
import static tinyjedis.benchmarks.Contender.LETTUCE;
import static tinyjedis.benchmarks.Contender.LOCK;
import static tinyjedis.benchmarks.Contender.MULTIPLEXER;
import static tinyjedis.benchmarks.Contender.PIPELINE;
import static tinyjedis.benchmarks.Contender.POOL;
import static tinyjedis.benchmarks.Contender.TUNED_LETTUCE;
import static tinyjedis.benchmarks.Contender.WIDE_JEDIS;
import static tinyjedis.benchmarks.Link.BUSY;
import static tinyjedis.benchmarks.Link.DELAYED;
import static tinyjedis.benchmarks.Link.DELAYED_AND_BUSY;
import static tinyjedis.benchmarks.Link.LOOPBACK;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One table of the results: a method of {@link Operations}, how it is run, and by which clients. */
record Work(Link link, String method, int valueBytes, int threads, List<Contender> contenders) {
    private static final int SMALL = 16;
    private static final int LARGE = 1024 * 1024;

    /** Up to 8 threads nobody waits for a connection, so neither a fair nor a wide pool differs. */
    static final List<Work> ALL = List.of(
            small(LOOPBACK, "get", 1, POOL, JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(LOOPBACK, "get", 8, LOCK, POOL, JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(LOOPBACK, "get", 64, LOCK, POOL, JEDIS, FAIR_JEDIS, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(LOOPBACK, "get", 256, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(DELAYED, "get", 1, POOL, JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(DELAYED, "get", 8, POOL, JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(DELAYED, "get", 64, POOL, JEDIS, FAIR_JEDIS, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(DELAYED, "get", 256, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(BUSY, "get", 8, JEDIS, MULTIPLEXER, TUNED_LETTUCE, LETTUCE),
            small(BUSY, "get", 64, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE),
            small(DELAYED_AND_BUSY, "get", 8, JEDIS, MULTIPLEXER, TUNED_LETTUCE),
            small(DELAYED_AND_BUSY, "get", 64, WIDE_JEDIS, MULTIPLEXER, TUNED_LETTUCE),
            small(LOOPBACK, "set", 1, POOL, JEDIS),
            small(LOOPBACK, "set", 8, POOL, JEDIS),
            small(LOOPBACK, "set", 64, POOL, JEDIS),
            new Work(LOOPBACK, "get", LARGE, 1, List.of(POOL, JEDIS, MULTIPLEXER)),
            new Work(LOOPBACK, "set", LARGE, 1, List.of(POOL, JEDIS, MULTIPLEXER)),
            small(LOOPBACK, "pipeline", 1, PIPELINE, JEDIS, LETTUCE));

    private static Work small(Link link, String method, int threads, Contender... contenders) {
        return new Work(link, method, SMALL, threads, List.of(contenders));
    }

    /** Keeps the clients for which the pattern is found in a line like "GET, 8 threads, loopback, our pool". */
    Work only(Pattern wanted) {
        List<Contender> kept = contenders.stream()
                .filter(contender ->
                        wanted.matcher(label() + ", " + contender.label).find())
                .toList();
        return new Work(link, method, valueBytes, threads, kept);
    }

    boolean isSmallGet() {
        return method.equals("get") && valueBytes == SMALL;
    }

    String label() {
        if (method.equals("pipeline")) {
            return "Pipeline of " + Contender.PIPELINE_LENGTH + ", " + link.label;
        }
        String detail = valueBytes == LARGE ? "1 MiB" : threads == 1 ? "1 thread" : threads + " threads";
        return method.toUpperCase(Locale.ROOT) + ", " + detail + ", " + link.label;
    }
}
