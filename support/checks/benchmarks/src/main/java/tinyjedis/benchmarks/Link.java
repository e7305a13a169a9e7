package tinyjedis.benchmarks;

/** What lies between a client and Redis, and whether one more thread for each core computes without a pause. */
public enum Link {
    LOOPBACK("loopback"),
    DELAYED("+1 ms"),
    BUSY("busy cores"),
    DELAYED_AND_BUSY("+1 ms, busy cores");

    final String label;

    Link(String label) {
        this.label = label;
    }

    boolean isDelayed() {
        return this == DELAYED || this == DELAYED_AND_BUSY;
    }

    boolean isBusy() {
        return this == BUSY || this == DELAYED_AND_BUSY;
    }
}
