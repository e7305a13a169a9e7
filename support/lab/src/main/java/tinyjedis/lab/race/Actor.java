package tinyjedis.lab.race;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import tinyjedis.lab.threads.Wait;

/** A thread that makes an ordinary call. Its socket lets it write or read only when it has been given a turn. */
public final class Actor extends Thread {
    final Role role;
    final String key;

    /** Released each time the actor parks, and when it ends. */
    final Semaphore stopped = new Semaphore(0);

    final Semaphore turns = new Semaphore(0);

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

    Actor(Role role, String key, String expected, Callable<?> task, Runnable onFinish) {
        super(role.name());
        this.role = role;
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

    /** Parks the calling thread, which is this actor or one that works for it, unless the turn is already its own. */
    void awaitTurn() throws InterruptedIOException {
        if (turns.tryAcquire()) {
            return;
        }
        stopped.release();
        try {
            if (!turns.tryAcquire(2 * Wait.DEADLINE.toSeconds(), SECONDS)) {
                throw new InterruptedIOException("the conductor never let " + getName() + " go on");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(getName() + " was interrupted");
        }
    }

    Outcome.Result result() {
        return new Outcome.Result(role, key, expected, got, failed);
    }
}
