package tinyjedis;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets requests follow each other without a wait, by putting a {@link Fence} behind each script. Public only for
 * tinyjedis.bonus: not API.
 */
public final class Pipelining {
    /** Sends one request and waits for its reply. Null means that the connection takes no more requests. */
    public interface Caller<E extends Exception> {
        @Nullable
        Reply call(Request request) throws E;
    }

    private final Connection connection;

    /** The echo that this user is allowed to run. Null until we know, and again after it was refused. */
    private volatile @Nullable Echo allowed;

    /** Only a pipeline has transactions. */
    private Transaction afterLastBatch = Transaction.NONE;

    public Pipelining(Connection connection) {
        this.connection = connection;
    }

    /** For a multiplexer: what to send in place of the request. */
    public <E extends Exception> Request prepare(Request request, Caller<E> caller) throws E {
        return request.isScript() ? request.followedBy(new Fence(chooseEcho(caller))) : request;
    }

    /** For a pipeline that has read all its replies: what to send in place of the batch. */
    public List<Request> prepare(List<Request> batch) {
        Transaction transaction = connection.transaction();
        // In a transaction, Redis would only queue our question.
        boolean mayAsk = transaction == Transaction.NONE && batch.stream().anyMatch(Request::isScript);
        Echo echo = mayAsk ? chooseEcho(connection::sendCommand) : requireNonNullElse(allowed, Echo.UNKNOWN_COMMAND);
        List<Request> prepared = new ArrayList<>(batch.size());
        for (Request request : batch) {
            if (transaction.blocks(request)) {
                connection.requireNoInterrupt();
            }
            prepared.add(transaction.runsScript(request) ? request.followedBy(new Fence(echo)) : request);
            transaction = transaction.after(request);
        }
        afterLastBatch = transaction;
        return prepared;
    }

    /** Tries each echo before a script relies on it. */
    private <E extends Exception> Echo chooseEcho(Caller<E> caller) throws E {
        Echo known = allowed;
        if (known != null) {
            return known;
        }
        boolean allForbidden = true;
        for (Echo echo : Echo.WITHOUT_ERROR) {
            Reply reply = caller.call(echo.of("tinyjedis"));
            if (reply instanceof Reply.BulkString) {
                allowed = echo;
                return echo;
            }
            allForbidden &=
                    reply instanceof Reply.SimpleError error && error.message().startsWith("NOPERM");
        }
        if (allForbidden) { // any other refusal, such as BUSY, will end, so the next script asks again
            allowed = Echo.UNKNOWN_COMMAND;
        }
        return Echo.UNKNOWN_COMMAND;
    }

    /**
     * In place of {@link Connection#receive}, for a prepared request.
     *
     * @param trySend sends one more request behind all the others, and later drops its reply; false if it cannot
     */
    public Reply receive(Request prepared, Predicate<Request> trySend) {
        Reply reply = connection.receive(prepared, later -> afterLastBatch == Transaction.NONE && trySend.test(later));
        Fence fence = prepared.fence();
        if (fence != null && fence.wasRefused()) {
            allowed = null;
        }
        return reply;
    }
}
