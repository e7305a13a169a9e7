package tinyjedis.benchmarks;

import java.time.Duration;

/** What lies between a client and Redis. */
public enum Link {
    LOOPBACK("loopback"),
    DELAYED("+1 ms"),
    /** Loopback, while one more thread for each core computes without a pause. */
    BUSY("busy cores");

    static final Duration DELAY = Duration.ofMillis(1);

    final String label;

    Link(String label) {
        this.label = label;
    }
}
