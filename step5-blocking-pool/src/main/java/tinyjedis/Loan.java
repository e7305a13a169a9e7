package tinyjedis;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** One client's right to use a connection. It ends once, and then that client can never reach the connection. */
final class Loan {
    interface Lender {
        void takeBack(PooledConnection connection, boolean endedWell);
    }

    private final PooledConnection connection;
    private final Lender lender;
    private final AtomicBoolean ended = new AtomicBoolean();

    /** Each command is a doubt from before its write until it is known to have ended well. */
    private final AtomicInteger doubts = new AtomicInteger();

    Loan(PooledConnection connection, Lender lender) {
        this.connection = connection;
        this.lender = lender;
    }

    /** For a client that has a connection of its own. */
    static Loan withoutPool(Connection own) {
        return new Loan(new PooledConnection(own, new AtomicInteger()), (connection, endedWell) -> connection.close());
    }

    Reply sendCommand(byte[] request) {
        // Count, then check. end() does the reverse, so if the two race, one of them sees the other.
        doubts.incrementAndGet();
        if (ended.get()) {
            throw new IllegalStateException("this client is closed");
        }
        Reply reply = connection.sendCommand(request);
        doubts.decrementAndGet(); // not in a finally: whatever is thrown above leaves the doubt standing
        return reply;
    }

    /** The connection is no longer as it was set up: it is on another database, say. */
    void markAltered() {
        doubts.incrementAndGet();
    }

    boolean isFrom(Lender someLender) {
        return lender == someLender;
    }

    void end() {
        if (!ended.getAndSet(true)) {
            lender.takeBack(connection, doubts.get() == 0);
        }
    }
}
