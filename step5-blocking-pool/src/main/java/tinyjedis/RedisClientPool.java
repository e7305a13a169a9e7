package tinyjedis;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static tinyjedis.Protocol.Command.PING;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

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
    private static final Duration TRUSTED_SILENCE = Duration.ofMillis(500);

    private final BlockingQueue<Optional<Connection>> slots = new LinkedBlockingQueue<>();
    private final Consumer<Connection> lender = this::takeBack;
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
        Optional<Connection> slot = takeSlot();
        try {
            if (closed) {
                slot.ifPresent(Connection::close);
                throw new IllegalStateException("the pool is closed");
            }
            Connection connection = slot.filter(RedisClientPool::stillWorks).orElseGet(this::connect);
            return new Client(new Loan(connection, lender));
        } catch (Throwable e) {
            slots.add(Optional.empty()); // whatever went wrong, the next borrower gets the slot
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

    private void takeBack(Connection connection) {
        slots.add(connection.isOpen() ? Optional.of(connection) : Optional.empty());
        // Checked after adding, so that a close() at the same moment cannot miss this connection.
        if (closed) {
            close();
        }
    }

    private Optional<Connection> takeSlot() {
        Optional<Connection> slot;
        try {
            slot = slots.poll(NANOSECONDS.convert(maxWait), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RedisException("interrupted while waiting for a connection", e);
        }
        if (slot == null && !closed) {
            throw new PoolTimeoutException(
                    "no connection became free in " + maxWait.toMillis() + " ms: the pool's size is " + size);
        }
        return Objects.requireNonNullElse(slot, Optional.empty());
    }

    /** The server may have hung up since we last heard from it. Closes a connection that fails the check. */
    private static boolean stillWorks(Connection connection) {
        try {
            if (connection.workedWithin(TRUSTED_SILENCE)
                    || connection.sendCommand(Protocol.encode(PING)).equals(new Reply.SimpleString("PONG"))) {
                return true;
            }
        } catch (RedisConnectionException e) {
            // Finding this out before the borrower's own command is what the check is for.
        }
        connection.close();
        return false;
    }

    private Connection connect() {
        try {
            return connector.connect();
        } catch (IOException e) {
            throw new RedisConnectionException("cannot connect: " + e, e);
        }
    }

    /** Closes idle connections now, and lent ones as they come back. Waiting borrowers fail at once. */
    @Override
    public void close() {
        closed = true;
        List<Optional<Connection>> idle = new ArrayList<>();
        slots.drainTo(idle);
        idle.forEach(slot -> slot.ifPresent(Connection::close));
        slots.add(Optional.empty()); // wakes one waiter, who passes it on
    }
}
