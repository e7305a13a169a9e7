package tinyjedis.bonus;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connection;
import tinyjedis.Reply;

/** Shares one connection. Every call passes through both queues, so the next reply belongs to the oldest sent call. */
@SuppressWarnings({"ArrayRecordComponent", "ReferenceEquality"}) // a call is equal only to itself
final class Multiplexer {
    record Call(byte[] request, CompletableFuture<@Nullable Reply> reply) {}

    private static final Call END = new Call(new byte[0], new CompletableFuture<>());

    private final BlockingQueue<Call> unsent = new LinkedBlockingQueue<>();
    private final BlockingQueue<Call> sent = new LinkedBlockingQueue<>();
    private boolean finished;
    final Health health = new Health();
    final Waiting waiting = new Waiting();
    final Connection connection;
    final Thread reader;

    Multiplexer(Connection connection) {
        this.connection = connection;
        startDaemon("tinyjedis-writer", this::write);
        reader = startDaemon("tinyjedis-reader", this::read);
    }

    synchronized boolean submit(Call call) {
        return !finished && unsent.add(call);
    }

    private void write() {
        List<Call> batch = new ArrayList<>(1);
        while (!batch.contains(END)) {
            batch.clear();
            batch.add(waiting.take(unsent));
            try {
                Batch.fill(batch, unsent, Call::request);
                batch.removeIf(call -> call.reply().isCancelled());
                connection.send(Batch.join(batch, Call::request));
                sent.addAll(batch);
            } catch (Throwable e) {
                health.noteFailure(e);
                waiting.addAll(sent, batch); // the reader reads no more, and fails these calls
            }
        }
    }

    private void read() {
        Call oldest;
        while ((oldest = waiting.take(sent)) != END) {
            oldest.reply().complete(receiveOrNull());
        }
        connection.close();
    }

    private @Nullable Reply receiveOrNull() {
        try {
            return health.isBroken() ? null : health.note(connection.receive());
        } catch (Throwable e) {
            health.noteFailure(e);
            return null;
        }
    }

    /** Accepts no more calls. Both threads end after the calls that are already here. */
    synchronized void finish() {
        finished = finished || unsent.add(END);
    }

    private static Thread startDaemon(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
