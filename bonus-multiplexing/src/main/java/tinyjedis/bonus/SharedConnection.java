package tinyjedis.bonus;

import static tinyjedis.Protocol.Command.PING;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;

/**
 * One connection, and the calls that wait for its replies, in the order of their requests.
 *
 * <p>Only the writer thread adds to that queue, and only the reader thread takes from it. A
 * call stays in it even if its caller has left, so the next reply always belongs to the oldest call.
 */
final class SharedConnection {
    private final Queue<Call> sent = new ConcurrentLinkedQueue<>();
    private final Thread reader = Threads.daemon("tinyjedis-reader", this::readUntilFinished);
    private final Health health = new Health();
    private final Connection connection;
    private volatile @Nullable Throwable failure;
    private volatile boolean finished;

    SharedConnection(Connection connection) {
        this.connection = Objects.requireNonNull(connection, "the connector returned null");
        reader.start();
    }

    /** Does not wait for the replies, nor for earlier ones. */
    void send(Batch<Call> batch) {
        connection.send(batch.bytes());
        sent.addAll(batch.members());
        LockSupport.unpark(reader);
    }

    private void readUntilFinished() {
        while (awaitCalls()) {
            try {
                answerOldest();
            } catch (Throwable e) { // the call is still in the queue, and fails next time round
                failure = e;
            }
        }
        connection.close();
    }

    private void answerOldest() {
        if (failure != null) {
            sent.remove().fail(failure);
            return;
        }
        Reply reply = connection.receive();
        health.note(reply);
        sent.remove().succeed(reply);
    }

    /** An idle reader waits here and not in the socket, where it would time out. */
    private boolean awaitCalls() {
        for (int pauses = 0; !finished && sent.isEmpty(); pauses++) {
            Threads.idle(pauses);
        }
        return !sent.isEmpty();
    }

    /** Whether to send more. The server may have hung up on an idle connection, so that one gets a PING first. */
    boolean stillWorks() {
        boolean busy = !sent.isEmpty();
        if (finished || failure != null || health.isDemoted()) {
            return false;
        }
        return busy || health.workedLately() || answersPing();
    }

    private boolean answersPing() {
        Call ping = new Call(Protocol.encode(PING));
        try {
            send(Batch.from(List.of(ping), Call::request));
            if (ping.isAnsweredWithin(Health.CHECK_LIMIT)) {
                return true;
            }
        } catch (RedisConnectionException e) {
            // Finding this out before a caller's own command is what the check is for.
        }
        hangUp();
        return false;
    }

    /** The writer will send no more. The reader answers the calls that are left, closes the connection and ends. */
    void finish() {
        finished = true;
        LockSupport.unpark(reader);
    }

    void awaitEnd() throws InterruptedException {
        reader.join();
    }

    /** Fails the calls that are left. Any thread may do this. */
    void hangUp() {
        connection.close();
    }
}
