package tinyjedis;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** One client's right to use a connection. It ends once, and then that client can never reach the connection. */
final class Loan {
    private final Connection connection;
    private final Consumer<Connection> lender;
    private final AtomicBoolean ended = new AtomicBoolean();
    private final AtomicInteger commandsInFlight = new AtomicInteger();
    private volatile boolean altered;

    /** The lender receives the connection when the loan ends. */
    Loan(Connection connection, Consumer<Connection> lender) {
        this.connection = Objects.requireNonNull(connection, "the connection is null");
        this.lender = lender;
    }

    Reply sendCommand(byte[] request) {
        // Count, then check. end() does the reverse, so if the two race, one of them sees the other.
        commandsInFlight.incrementAndGet();
        try {
            if (ended.get()) {
                throw new IllegalStateException("this client is closed");
            }
            return connection.sendCommand(request);
        } finally {
            commandsInFlight.decrementAndGet();
        }
    }

    /** The connection is no longer as it was set up: it is on another database, say. */
    void markAltered() {
        altered = true;
    }

    boolean isFrom(Consumer<Connection> someLender) {
        return lender == someLender;
    }

    void end() {
        if (ended.getAndSet(true)) {
            return;
        }
        // The next borrower must inherit neither a reply on its way nor our settings.
        if (commandsInFlight.get() > 0 || altered) {
            connection.close();
        }
        lender.accept(connection);
    }
}
