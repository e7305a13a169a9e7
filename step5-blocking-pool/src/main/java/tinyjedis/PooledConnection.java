package tinyjedis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static tinyjedis.Protocol.Command.PING;

import java.net.SocketException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** A connection, and what its pool knows of its health. A side matter. */
final class PooledConnection {
    private static final long TRUSTED_SILENCE_NANOS = MILLISECONDS.toNanos(500);
    private static final int CHECK_MILLIS = 500;

    private final Connection connection;

    /** Shared by the pool: when one connection finds that its server was demoted, so were the others'. */
    private final AtomicInteger failovers;

    private final int failoversAtBirth;
    private long lastReplyNanos = System.nanoTime();
    private boolean lastReplyWasError;

    PooledConnection(Connection connection, AtomicInteger failovers) {
        this.connection = Objects.requireNonNull(connection, "the connection is null");
        this.failovers = failovers;
        failoversAtBirth = failovers.get();
    }

    Reply sendCommand(byte[] request) {
        Reply reply = connection.sendCommand(request);
        lastReplyNanos = System.nanoTime();
        lastReplyWasError = reply instanceof Reply.SimpleError;
        if (reply instanceof Reply.SimpleError error && error.message().startsWith("READONLY ")) {
            failovers.compareAndSet(failoversAtBirth, failoversAtBirth + 1);
        }
        return reply;
    }

    /** The server may have hung up since we last heard from it. Closes a connection that fails the check. */
    boolean stillWorks() {
        boolean works =
                !connection.socket.isClosed() && failovers.get() == failoversAtBirth && (isTrusted() || answers());
        if (!works) {
            close();
        }
        return works;
    }

    /** An error earns no trust: a full server sends one and hangs up. */
    private boolean isTrusted() {
        return !lastReplyWasError && System.nanoTime() - lastReplyNanos < TRUSTED_SILENCE_NANOS;
    }

    /** A server that forbids PING is alive too. It is asked twice, because one that has hung up cannot do that. */
    private boolean answers() {
        long start = System.nanoTime();
        try {
            connection.socket.shortenTimeoutTo(CHECK_MILLIS);
            if (sendCommand(Protocol.encode(PING)) instanceof Reply.SimpleError) {
                connection.socket.shortenTimeoutTo(CHECK_MILLIS - NANOSECONDS.toMillis(System.nanoTime() - start));
                sendCommand(Protocol.encode(PING));
                lastReplyWasError = false;
            }
            connection.socket.restoreTimeout();
            return true;
        } catch (RedisConnectionException | SocketException e) {
            return false; // finding this out before the borrower's own command is what the check is for
        }
    }

    void close() {
        connection.close();
    }
}
