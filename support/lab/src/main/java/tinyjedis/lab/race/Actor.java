package tinyjedis.lab.race;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.InterruptedIOException;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import tinyjedis.lab.Wait;

/** A thread that makes an ordinary call, and that its socket parks after each write. */
public final class Actor extends Thread {
    final Role role;
    final String key;
    final String expected;
    final Queue<Event> trace;

    /** Released each time the actor parks, and when it ends. */
    final Semaphore stopped = new Semaphore(0);

    final Semaphore gate = new Semaphore(0);

    /** Whether a read may take all that has arrived. Otherwise the socket hands over one reply at a time. */
    boolean readsGreedily;

    /** If positive, the write is cut in two, this many bytes before its end. */
    int cutBeforeEnd;

    volatile boolean hasWritten;
    volatile boolean isDone;

    private final Callable<?> task;
    private volatile String got = "";
    private volatile boolean failed;

    Actor(Role role, String key, String expected, Callable<?> task, Queue<Event> trace) {
        super(role.name());
        this.role = role;
        this.key = key;
        this.expected = expected;
        this.task = task;
        this.trace = trace;
    }

    @Override
    public void run() {
        try {
            got = String.valueOf(task.call());
        } catch (Throwable e) {
            got = String.valueOf(getRootCause(e).getMessage());
            failed = true;
        }
        trace.add(new Event.Finish(role));
        isDone = true;
        stopped.release();
    }

    /** A handshake or a health check does not name the actor's key, and is not a move. */
    boolean isMove(byte[] request) {
        return new String(request, ISO_8859_1).contains("\r\n" + key + "\r\n");
    }

    void park() throws InterruptedIOException {
        stopped.release();
        try {
            if (!gate.tryAcquire(Wait.DEADLINE.toSeconds(), SECONDS)) {
                throw new InterruptedIOException("the conductor never let " + getName() + " go on");
            }
        } catch (InterruptedException e) {
            interrupt();
            throw new InterruptedIOException(getName() + " was interrupted");
        }
    }

    Outcome.Result result() {
        return new Outcome.Result(role, key, expected, got, failed);
    }
}
