package tinyjedis.bonus;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connection;
import tinyjedis.Pipelining;
import tinyjedis.Protocol;
import tinyjedis.Reply;
import tinyjedis.Request;

/** Shares one connection. Every call passes through both queues, so the next reply belongs to the oldest sent call. */
final class Multiplexer {
    private static final Call END = new Call(Request.plain(new byte[0]));
    private static final int CHECK_MILLIS = 500;

    private final Waiting waiting = new Waiting();
    private final CallQueue unsent = new CallQueue(waiting);
    private final CallQueue sent = new CallQueue(waiting);
    private final Health health = new Health();
    private final AtomicInteger waitingCallers = new AtomicInteger();
    private final Connection connection;
    private final Pipelining pipelining;
    private final Thread reader;
    private volatile boolean finished;

    Multiplexer(Connection connection) {
        this.connection = connection;
        pipelining = new Pipelining(connection);
        List<Call> batch = new ArrayList<>(1); // made here, because running out of memory must not end the writer
        startDaemon("tinyjedis-writer", () -> write(batch));
        reader = startDaemon("tinyjedis-reader", this::read);
    }

    /** Null if nothing was sent, because this multiplexer has finished. */
    @Nullable
    Reply callOrNull(Request request) throws InterruptedException {
        Call call = new Call(pipelining.prepare(request, this::callOrNull));
        return submit(call) ? awaitReply(call) : null;
    }

    /** False if it is too late, because no thread would take a call behind END. */
    private synchronized boolean submit(Call call) {
        if (finished) {
            return false;
        }
        unsent.add(call);
        return true;
    }

    private Reply awaitReply(Call call) throws InterruptedException {
        waitingCallers.incrementAndGet();
        try {
            waiting.yieldUntil(call::isComplete);
            Reply reply = call.await();
            if (reply == null) {
                finishAndWait(); // so that both threads have noted what they saw
                throw health.explainFailure();
            }
            return reply;
        } finally {
            call.abandon();
            waitingCallers.decrementAndGet();
        }
    }

    private void write(List<Call> batch) {
        while (!batch.contains(END)) {
            batch.clear();
            batch.add(unsent.take());
            send(batch);
            sent.putAll(batch);
        }
    }

    private void send(List<Call> batch) {
        try {
            Batch.fill(batch, unsent, Call::bytes);
            batch.removeIf(Call::isAbandoned);
            connection.send(Batch.join(batch, Call::bytes));
        } catch (Throwable e) {
            health.noteFailure(e); // the reader then reads no more, and fails these calls
        }
    }

    private void read() {
        while (answer(sent.take())) {
            // No variable here may hold a call: its request and its reply would stay in memory while we are idle.
        }
        connection.close();
    }

    private boolean answer(Call oldest) {
        if (oldest == END) {
            return false;
        }
        oldest.complete(receiveOrNull(oldest));
        return true;
    }

    private @Nullable Reply receiveOrNull(Call call) {
        if (health.isBroken()) {
            return null;
        }
        try {
            Reply reply = pipelining.receive(call.request(), later -> submit(new Call(later)));
            health.noteReply(reply);
            return reply;
        } catch (Throwable e) {
            health.noteFailure(e);
            return null;
        }
    }

    /** Accepts no more calls. Both threads end after the calls that are already here. */
    synchronized void finish() {
        if (!finished) {
            unsent.add(END);
            finished = true;
        }
    }

    void finishAndWait() throws InterruptedException {
        finish();
        reader.join();
    }

    /** Fails the calls that have no reply yet. */
    void close() {
        health.noteClientClosed();
        connection.close();
        finish();
    }

    boolean isUsable() {
        return !finished && health.isUsable();
    }

    /** The same, but a doubtful connection must first answer a PING. */
    boolean stillWorks() throws InterruptedException {
        if (!needsCheck() || answersPing()) {
            return isUsable();
        }
        if (needsCheck()) { // asked again, because another caller may have begun to use the connection
            connection.close();
            return false;
        }
        return isUsable();
    }

    private boolean needsCheck() {
        return health.isDoubtful() && waitingCallers.get() == 0 && isUsable();
    }

    private boolean answersPing() throws InterruptedException {
        Call ping = new Call(Request.of(Protocol.Command.PING));
        return submit(ping) && ping.getsReplyWithin(CHECK_MILLIS);
    }

    private static Thread startDaemon(String name, Runnable work) {
        // It outlives the caller who connects, so it must not keep that caller's thread-locals, such as a user's name.
        Thread thread = new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
