package tinyjedis.bonus;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisException;
import tinyjedis.Reply;

/** One caller's request, and the place where its reply is left. Ending it needs no memory, which may have run out. */
final class Call {
    private final byte[] request;
    private final Thread caller = Thread.currentThread();
    private volatile @Nullable Reply reply;
    private volatile @Nullable Throwable failure;

    Call(byte[] request) {
        this.request = request;
        giveUpIfInterrupted();
    }

    byte[] request() {
        return request;
    }

    void succeed(Reply ownReply) {
        reply = ownReply;
        LockSupport.unpark(caller);
    }

    void fail(Throwable cause) {
        failure = cause;
        LockSupport.unpark(caller);
    }

    boolean isDone() {
        return reply != null || failure != null;
    }

    Reply await() {
        for (int pauses = 0; !isDone(); pauses++) {
            giveUpIfInterrupted();
            Threads.pause(pauses);
        }
        if (reply == null) {
            throw forCaller(Objects.requireNonNull(failure));
        }
        return reply;
    }

    boolean isAnsweredWithin(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!isDone() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(deadline - System.nanoTime());
        }
        return reply != null;
    }

    private void giveUpIfInterrupted() {
        if (caller.isInterrupted()) {
            RedisException interrupted = new RedisException("interrupted while waiting for a reply");
            failure = interrupted; // if the request has not left yet, it never will
            throw interrupted;
        }
    }

    /** What a connector throws keeps its type, as in the pool. A broken connection gets this caller's stack trace. */
    private static RuntimeException forCaller(Throwable cause) {
        if (cause instanceof RedisConnectionException) {
            return new RedisConnectionException(String.valueOf(cause.getMessage()), cause);
        }
        return cause instanceof RuntimeException unchecked
                ? unchecked
                : new RedisConnectionException("the connection failed: " + cause, cause);
    }
}
