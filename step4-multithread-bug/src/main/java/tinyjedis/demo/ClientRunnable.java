package tinyjedis.demo;

import java.io.UncheckedIOException;

/** One of many tasks that SET ant through the same client. */
final class ClientRunnable implements Runnable {
    enum Fate {
        OWN_REPLY,
        MERGED_REPLIES,
        STARVED
    }

    private final SingleReadClient shared;
    private final String value;
    private Fate fate = Fate.STARVED;

    ClientRunnable(SingleReadClient shared, String value) {
        this.shared = shared;
        this.value = value;
    }

    @Override
    public void run() {
        try {
            fate = shared.set("ant", value).equals("OK") ? Fate.OWN_REPLY : Fate.MERGED_REPLIES;
        } catch (UncheckedIOException timedOut) {
            fate = Fate.STARVED;
        }
    }

    Fate fate() {
        return fate;
    }
}
