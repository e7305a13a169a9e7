package tinyjedis.bonus;

import java.time.Duration;
import tinyjedis.Reply;

/** What a connection's replies say about it. The reader notes them, and the writer asks. A side matter. */
final class Health {
    static final Duration CHECK_LIMIT = Duration.ofMillis(500);
    private static final Duration TRUSTED_SILENCE = Duration.ofMillis(500);

    private volatile long trustedUntilNanos = System.nanoTime() + TRUSTED_SILENCE.toNanos();
    private volatile boolean demoted;

    void note(Reply reply) {
        if (reply instanceof Reply.SimpleError error) {
            trustedUntilNanos = System.nanoTime(); // a full server sends an error and hangs up
            if (error.message().startsWith("READONLY ")) {
                demoted = true;
            }
        } else {
            trustedUntilNanos = System.nanoTime() + TRUSTED_SILENCE.toNanos();
        }
    }

    /** After a failover this server is a replica, and a new connection may reach its successor. */
    boolean isDemoted() {
        return demoted;
    }

    boolean workedLately() {
        return trustedUntilNanos - System.nanoTime() > 0;
    }
}
