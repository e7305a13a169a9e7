package tinyjedis.bonus;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connector;
import tinyjedis.RedisException;
import tinyjedis.Reply;

/**
 * Carries many threads' requests on one connection, and keeps their order.
 *
 * <p>A caller joins a queue. Whoever finds the connection free becomes the carrier: it sends everything
 * queued as one pipeline, gives the nth reply to the nth call, and wakes the next in line. Only the
 * carrier reads, and it reads every reply, so a caller who gives up shifts nothing.
 */
final class Multiplexer {
    /** Waking a parked thread costs more than a request does, and a nearby server answers within a few yields. */
    private static final int YIELDS_BEFORE_PARKING = 16;

    private final Queue<Call> queue = new ConcurrentLinkedQueue<>();
    private final ReentrantLock carrier = new ReentrantLock();
    private final Connector connector;
    private volatile @Nullable Pipeline pipeline;
    private volatile boolean closed;

    Multiplexer(Connector connector) {
        this.connector = Objects.requireNonNull(connector, "the connector is null");
    }

    @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
    Reply execute(byte[] request) {
        requireOpen();
        Call call = new Call(request);
        giveUpIfInterrupted(call);
        queue.add(call);
        for (int tries = 0; !call.isDone(); tries++) {
            giveUpIfInterrupted(call);
            if (carrier.tryLock()) {
                takeTurn(call);
            } else if (tries < YIELDS_BEFORE_PARKING) {
                Thread.yield();
            } else {
                LockSupport.park(this);
            }
        }
        return call.result();
    }

    private void takeTurn(Call own) {
        try {
            // The last carrier may have finished our call just before it let go.
            if (!own.isDone()) {
                carryBatch();
            }
        } finally {
            carrier.unlock();
            wakeNext();
        }
    }

    private void carryBatch() {
        List<Call> batch = takeQueued();
        try {
            Pipeline connected = connected();
            batch.forEach(call -> connected.add(call.request));
            List<Reply> replies = connected.sync();
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).succeed(replies.get(i));
            }
        } catch (Throwable e) { // whatever went wrong, nobody may be left waiting
            disconnect();
            batch.addAll(takeQueued());
            batch.forEach(call -> call.fail(e));
        }
    }

    private List<Call> takeQueued() {
        List<Call> calls = new ArrayList<>();
        for (Call call = queue.poll(); call != null; call = queue.poll()) {
            calls.add(call);
        }
        return calls;
    }

    /** Called after letting go, so a caller who queued too late for the batch is seen here or finds the lock free. */
    private void wakeNext() {
        Call next = queue.peek();
        if (next != null) {
            next.wake();
        }
    }

    private void giveUpIfInterrupted(Call call) {
        if (Thread.currentThread().isInterrupted()) {
            queue.remove(call);
            wakeNext(); // it may have been our turn
            throw new RedisException("interrupted while waiting for a reply");
        }
    }

    private Pipeline connected() throws IOException {
        Pipeline current = pipeline;
        if (current == null) {
            requireOpen();
            current = new Pipeline(connector.connect());
            pipeline = current;
            requireOpen(); // a close() while we were connecting found nothing to close
        }
        return current;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this client is closed");
        }
    }

    private void disconnect() {
        Pipeline current = pipeline;
        pipeline = null;
        if (current != null) {
            current.close();
        }
    }

    void close() {
        closed = true;
        Pipeline current = pipeline;
        if (current != null) {
            current.close();
        }
    }
}
