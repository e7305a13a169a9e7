package tinyjedis.bonus;

import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.Reply;

/** One caller's request, and the place where its reply is left. */
final class Call {
    final byte[] request;
    private final Thread caller = Thread.currentThread();
    private volatile @Nullable Reply reply;
    private volatile @Nullable Throwable failure;

    Call(byte[] request) {
        this.request = request;
    }

    void succeed(Reply ownReply) {
        reply = ownReply;
        wake();
    }

    void fail(Throwable cause) {
        failure = cause;
        wake();
    }

    void wake() {
        if (caller != Thread.currentThread()) {
            LockSupport.unpark(caller);
        }
    }

    boolean isDone() {
        return reply != null || failure != null;
    }

    /** Each caller throws an exception of its own, so that the stack trace is its own too. */
    Reply result() {
        if (failure != null) {
            throw new RedisConnectionException(String.valueOf(failure.getMessage()), failure);
        }
        if (reply instanceof Reply.SimpleError error) {
            throw new RedisErrorException(error.message());
        }
        return Objects.requireNonNull(reply);
    }
}
