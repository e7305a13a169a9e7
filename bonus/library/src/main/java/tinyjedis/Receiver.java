package tinyjedis;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** Reads the reply to a known request: a blocking command gets more time, and a failed script needs a {@link Fence}. */
final class Receiver {
    private final ManagedSocket socket;
    private final ReplyReader replies;
    private Transaction transaction = Transaction.NONE;

    Receiver(ManagedSocket socket, ReplyReader replies) {
        this.socket = socket;
        this.replies = replies;
    }

    /** As the replies so far have shown it. */
    Transaction transaction() {
        return transaction;
    }

    /** Nothing was sent behind the request, so a script needs a fence only after it has failed. */
    Reply readAlone(Request request) throws IOException {
        boolean runsScript = transaction.runsScript(request);
        Reply reply = read(request);
        if (!runsScript || !hasFailed(request, reply)) {
            return reply;
        }
        try {
            return fenceNow(reply);
        } catch (IOException e) {
            throw quoting(reply, e);
        }
    }

    private Reply fenceNow(Reply reply) throws IOException {
        Fence fence = new Fence(Echo.UNKNOWN_COMMAND);
        socket.write(fence.request().bytes());
        List<Request> sentLater = new ArrayList<>();
        Reply whole = fence.complete(reply, replies, later -> {
            socket.write(later.bytes());
            return sentLater.add(later);
        });
        for (Request later : sentLater) {
            read(later);
        }
        return whole;
    }

    /** Other requests may have followed, so a script has taken its fence along. */
    Reply readPipelined(Request request, Fence.Sender sender) throws IOException {
        boolean runsScript = transaction.runsScript(request);
        Reply reply = read(request);
        Fence fence = request.fence();
        if (!runsScript || !hasFailed(request, reply)) {
            if (fence != null) {
                fence.skip(replies);
            }
            return reply;
        }
        if (fence == null) {
            throw new ProtocolException("a script failed outside its transaction, because MULTI was refused");
        }
        try {
            return fence.complete(reply, replies, sender);
        } catch (IOException e) {
            throw quoting(reply, e);
        }
    }

    private Reply read(Request request) throws IOException {
        Reply reply = transaction.blocks(request) ? await(request.waitMillis()) : replies.read();
        transaction = transaction.after(request, reply);
        return reply;
    }

    /** If the read timed out first, Redis could still pop an item, and nobody would get it. */
    private Reply await(long waitMillis) throws IOException {
        socket.lengthenTimeoutBy(waitMillis);
        Reply reply = new InterruptibleRead(socket).read(replies);
        if (!socket.isClosed()) {
            socket.restoreTimeout();
        }
        return reply;
    }

    /** The error of a script in a transaction is an item of EXEC's array. */
    private static boolean hasFailed(Request request, Reply reply) {
        if (request.isExec() && reply instanceof Reply.Array array) {
            return array.items().stream().anyMatch(Reply.SimpleError.class::isInstance);
        }
        return reply instanceof Reply.SimpleError;
    }

    /** The error may be the reason for the failure. A full server sends one, and then hangs up. */
    private static IOException quoting(Reply reply, IOException e) {
        return reply instanceof Reply.SimpleError error
                ? new IOException(e.getMessage() + "; the reply to the script was: " + error.message(), e)
                : e;
    }
}
