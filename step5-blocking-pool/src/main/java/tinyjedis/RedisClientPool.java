package tinyjedis;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Gives each connection one owner at a time. Thread-safe.
 *
 * <p>There are always {@code size} slots, each either in the queue or lent out. A slot holds a
 * connection or is empty, and an empty one connects when it is next borrowed. So a failure may cost a
 * connection, but never a slot.
 */
public final class RedisClientPool implements AutoCloseable {
    private static final int MAX_SIZE = 10_000;
    private static final Duration DEFAULT_MAX_WAIT = Duration.ofSeconds(5);

    /** A blocking queue with two ends. Borrowers take from the front. */
    private final BlockingDeque<Optional<PooledConnection>> slots = new LinkedBlockingDeque<>();

    /** Slots that could not be queued again, for lack of memory or stack. Counting one needs no memory. */
    private final Semaphore strandedSlots = new Semaphore(0);

    private final Line line = new Line();
    private final AtomicInteger failovers = new AtomicInteger();
    private final Loan.Lender lender = this::takeBack;
    private final Connector connector;
    private final int size;
    private final Duration maxWait;
    private volatile boolean closed;

    public RedisClientPool(String host, int port, int size) {
        this(() -> Connection.open(host, port, Client.DEFAULT_TIMEOUT), size, DEFAULT_MAX_WAIT);
    }

    public RedisClientPool(Connector connector, int size, Duration maxWait) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("the size must be from 1 to " + MAX_SIZE + ", not " + size);
        }
        if (maxWait.isNegative()) {
            throw new IllegalArgumentException("maxWait must not be negative: " + maxWait);
        }
        this.connector = Objects.requireNonNull(connector, "the connector is null");
        this.size = size;
        this.maxWait = maxWait;
        slots.addAll(Collections.nCopies(size, Optional.empty()));
    }

    /** Borrows a client, for one thread. Closing it gives the connection back. */
    public Client getClient() {
        Optional<PooledConnection> slot = takeSlot();
        try {
            if (closed) {
                throw new IllegalStateException("the pool is closed");
            }
            PooledConnection connection = slot.isPresent() && slot.get().stillWorks() ? slot.get() : connect();
            return new Client(new Loan(connection, lender));
        } catch (Throwable e) {
            takeBack(slot.orElse(null), false); // whatever went wrong, the next borrower gets the slot
            throw e;
        }
    }

    /** The same as {@code client.close()}. */
    public void returnClient(Client client) {
        if (!client.loan().isFrom(lender)) {
            throw new IllegalArgumentException("this client was not borrowed from this pool");
        }
        client.close();
    }

    private void takeBack(@Nullable PooledConnection connection, boolean endedWell) {
        try {
            if (connection != null && endedWell) {
                slots.addFirst(Optional.of(connection)); // the most recently used is lent first
            } else {
                Optional.ofNullable(connection).ifPresent(PooledConnection::close);
                slots.addLast(Optional.empty());
            }
        } catch (Throwable e) {
            strandedSlots.release();
            throw e;
        }
        // Checked after adding, so that a close() at the same moment cannot miss this connection.
        if (closed) {
            close();
        }
    }

    private Optional<PooledConnection> takeSlot() {
        try {
            Optional<PooledConnection> slot = strandedSlots.tryAcquire() ? Optional.empty() : line.take(slots, maxWait);
            if (slot == null && !closed && !strandedSlots.tryAcquire()) {
                throw new PoolTimeoutException(
                        "no connection became free in " + maxWait.toMillis() + " ms: the pool's size is " + size);
            }
            return slot == null ? Optional.empty() : slot;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RedisException("interrupted while waiting for a connection", e);
        }
    }

    private PooledConnection connect() {
        try {
            return new PooledConnection(connector.connect(), failovers);
        } catch (IOException e) {
            throw new RedisConnectionException("cannot connect: " + e, e);
        }
    }

    /** Closes idle connections now, and lent ones as they come back. Waiting borrowers fail at once. */
    @Override
    public void close() {
        closed = true;
        List<Optional<PooledConnection>> idle = new ArrayList<>();
        slots.drainTo(idle);
        idle.forEach(slot -> slot.ifPresent(PooledConnection::close));
        slots.add(Optional.empty()); // wakes one waiter, who passes it on
    }
}
