package tinyjedis.bonus;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;

/** What a connection's replies and failures say about it. A side matter. */
final class Health {
    private static final long TRUSTED_SILENCE_NANOS = 500_000_000;

    final AtomicInteger waitingCallers = new AtomicInteger();
    private volatile long lastReplyNanos = System.nanoTime();
    private volatile String lastError = "";
    private volatile boolean demoted;
    private volatile @Nullable Throwable failure;
    private @Nullable Throwable secondFailure;

    Reply note(Reply reply) {
        lastError = reply instanceof Reply.SimpleError error ? error.message() : "";
        demoted = demoted || lastError.startsWith("READONLY ") || lastError.startsWith("MASTERDOWN ");
        lastReplyNanos = System.nanoTime();
        return reply;
    }

    /** Either thread may be the one that learns the reason. A later "is closed" has no cause, and adds nothing. */
    synchronized void noteFailure(Throwable e) {
        if (failure == null) {
            failure = e;
        } else if (e instanceof Error || e.getCause() != null) {
            secondFailure = e;
        }
    }

    boolean isBroken() {
        return failure != null;
    }

    /** After a failover this server is a replica, and a new connection may reach the new primary. */
    boolean isUsable() {
        return failure == null && !demoted;
    }

    /** The server may have hung up on an idle connection. A full server sends an error first. */
    boolean needsCheck() {
        boolean doubtful = !lastError.isEmpty() || System.nanoTime() - lastReplyNanos > TRUSTED_SILENCE_NANOS;
        return doubtful && waitingCallers.get() == 0 && isUsable();
    }

    synchronized RedisConnectionException explainFailure() {
        String first =
                failure instanceof RedisConnectionException e ? e.getMessage() : "the connection failed: " + failure;
        String second = secondFailure == null ? "" : "; also " + secondFailure;
        String error = lastError.isEmpty() ? "" : "; the server's last reply was: " + lastError;
        return new RedisConnectionException(first + second + error, failure);
    }
}
