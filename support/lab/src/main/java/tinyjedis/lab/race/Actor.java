package tinyjedis.lab.race;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A thread that makes an ordinary call. Its socket lets it write or read only when it has been given a turn. */
public final class Actor extends Thread {
    /** Where an actor waits for its turn. The thread is the actor itself, or one that works for it. */
    public record Stop(Before before, int connection, Thread thread) {
        public enum Before {
            CALL,
            WRITE,
            READ
        }
    }

    final Caller caller;
    final String key;

    /** Released each time the actor parks, and when it ends. */
    final Semaphore stopped = new Semaphore(0);

    final Gate gate = new Gate(stopped::release);

    /** Whether a read takes all that has arrived. Otherwise the socket hands over one reply at a time. */
    boolean readsGreedily;

    /** If positive, the write is cut in two, this many bytes before its end. */
    int cutBeforeEnd;

    /** True from the first write until the call ends. */
    volatile boolean isInMidCall;

    volatile boolean isDone;

    private final String expected;
    private final Runnable onFinish;
    private final Callable<?> task;
    private volatile String got = "";
    private volatile boolean failed;

    Actor(Caller caller, String key, String expected, Callable<?> task, Runnable onFinish) {
        super(caller.name());
        this.caller = caller;
        this.key = key;
        this.expected = expected;
        this.task = task;
        this.onFinish = onFinish;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            got = String.valueOf(task.call());
        } catch (Throwable e) {
            Throwable root = getRootCause(e);
            got = Objects.requireNonNullElse(root.getMessage(), root.toString());
            failed = true;
        }
        onFinish.run();
        isInMidCall = false;
        isDone = true;
        stopped.release();
    }

    /** For a task of several calls: waits for a turn before the next, while it holds no lock and no connection. */
    public void pauseBeforeCall() {
        isInMidCall = false;
        try {
            gate.pass(Stop.Before.CALL, 0);
        } catch (InterruptedIOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Null unless it is waiting for a turn. */
    public @Nullable Stop parkedAt() {
        return gate.stop();
    }

    public boolean isDone() {
        return isDone;
    }

    boolean isAtRest() {
        return isDone || parkedAt() != null;
    }

    /** Whether it may have a lock or a connection that another actor needs. */
    boolean mayHoldUpOthers() {
        Stop stop = parkedAt();
        return isInMidCall || (stop != null && stop.before() != Stop.Before.CALL);
    }

    Outcome.Result result() {
        return new Outcome.Result(caller, key, expected, got, failed);
    }
}
