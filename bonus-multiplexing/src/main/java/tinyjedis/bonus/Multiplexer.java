package tinyjedis.bonus;

import java.io.IOException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connector;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;

/**
 * Carries many threads' requests on one connection, and sends while it waits.
 *
 * <p>A caller joins a queue. The writer thread sends whatever is in it, and moves those calls on to
 * the {@link SharedConnection}, whose reader thread hands out the replies. No caller ever touches the
 * socket, so an interrupt or a stack overflow in one caller cannot harm the others.
 */
final class Multiplexer {
    private static final String CLOSED = "this client is closed";

    private final Queue<Call> unsent = new ConcurrentLinkedQueue<>();
    private final Thread writer = Threads.daemon("tinyjedis-writer", this::writeUntilClosed);
    private final Connector connector;
    private volatile @Nullable SharedConnection shared;
    private volatile boolean closed;

    Multiplexer(Connector connector) {
        this.connector = Objects.requireNonNull(connector, "the connector is null");
        writer.start();
    }

    Reply execute(byte[] request) {
        if (closed) {
            throw new IllegalStateException(CLOSED);
        }
        Call call = new Call(request);
        unsent.add(call);
        LockSupport.unpark(writer);
        if (closed) { // checked after adding, so that a close() at the same moment cannot miss this call
            failUnsentAsClosed();
        }
        return call.await();
    }

    private void writeUntilClosed() {
        while (awaitCalls()) {
            try {
                sendBatch(workingConnection());
            } catch (Throwable e) { // whatever went wrong, nobody may be left waiting
                giveUp(e);
            }
        }
        if (shared != null) {
            shared.finish();
            shared.hangUp(); // a close() while we were connecting did not see this one
        }
    }

    private boolean awaitCalls() {
        for (int pauses = 0; !closed && unsent.isEmpty(); pauses++) {
            Threads.idle(pauses);
        }
        return !closed;
    }

    /** A call leaves this queue only once it is in the connection's, so no failure can lose it. */
    private void sendBatch(SharedConnection working) {
        unsent.removeIf(Call::isDone); // their callers have left
        Batch<Call> batch = Batch.from(unsent, Call::request);
        if (!batch.members().isEmpty()) {
            working.send(batch);
            batch.members().forEach(call -> unsent.remove());
        }
    }

    private SharedConnection workingConnection() throws IOException, InterruptedException {
        if (shared != null && !shared.stillWorks()) {
            shared.finish();
            shared.awaitEnd();
            shared = null;
        }
        if (shared == null) {
            shared = new SharedConnection(connector.connect());
        }
        return shared;
    }

    /** Some of these may have been sent, so none is tried again. */
    private void giveUp(Throwable cause) {
        if (shared != null) {
            shared.finish();
        }
        for (int left = unsent.size(); left > 0; left--) {
            unsent.remove().fail(cause);
        }
    }

    void close() {
        closed = true;
        LockSupport.unpark(writer);
        SharedConnection current = shared;
        if (current != null) {
            current.hangUp();
        }
        failUnsentAsClosed();
    }

    private void failUnsentAsClosed() {
        RedisConnectionException cause = new RedisConnectionException(CLOSED, null);
        unsent.forEach(call -> call.fail(cause));
    }
}
