package tinyjedis.benchmarks;

import static tinyjedis.benchmarks.Contender.JEDIS;
import static tinyjedis.benchmarks.Contender.LETTUCE;
import static tinyjedis.benchmarks.Contender.LOCK;
import static tinyjedis.benchmarks.Contender.MULTIPLEXER;
import static tinyjedis.benchmarks.Contender.PIPELINE;
import static tinyjedis.benchmarks.Contender.POOL;

import java.util.List;
import java.util.Locale;

/** One table of the results: a method of {@link Operations}, a value size and a thread count. */
record Work(String method, int valueBytes, int threads) {
    static final int SMALL = 16;
    static final int LARGE = 1024 * 1024;
    static final List<Work> ALL = List.of(
            new Work("get", SMALL, 1),
            new Work("get", SMALL, 8),
            new Work("get", SMALL, 64),
            new Work("set", SMALL, 1),
            new Work("set", SMALL, 8),
            new Work("set", SMALL, 64),
            new Work("get", LARGE, 1),
            new Work("set", LARGE, 1),
            new Work("pipeline", SMALL, 1));

    List<Contender> contenders() {
        return method.equals("pipeline")
                ? List.of(PIPELINE, JEDIS, LETTUCE)
                : List.of(LOCK, POOL, MULTIPLEXER, JEDIS, LETTUCE);
    }

    String label() {
        if (method.equals("pipeline")) {
            return "Pipeline of " + Contender.PIPELINE_LENGTH;
        }
        String detail = valueBytes == LARGE ? "1 MiB" : threads == 1 ? "1 thread" : threads + " threads";
        return method.toUpperCase(Locale.ROOT) + ", " + detail;
    }
}
