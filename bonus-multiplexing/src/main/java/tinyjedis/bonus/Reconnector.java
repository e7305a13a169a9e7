package tinyjedis.bonus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connector;
import tinyjedis.Protocol;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;
import tinyjedis.bonus.Multiplexer.Call;

/** Gives each call a multiplexer that works. One caller connects, and the others wait for that same attempt. */
final class Reconnector {
    private static final int CHECK_MILLIS = 500;
    private static final Cleaner CLEANER = Cleaner.create();

    private final Connector connector;
    private volatile @Nullable Multiplexer current;
    private volatile FutureTask<Multiplexer> attempt = new FutureTask<>(this::connect);
    private Cleaner.Cleanable cleanUp = () -> {};
    volatile boolean closed;

    Reconnector(Connector connector) {
        this.connector = Objects.requireNonNull(connector, "the connector is null");
    }

    Reply execute(byte[] request) throws InterruptedException, ExecutionException {
        Call call = new Call(request, new CompletableFuture<>());
        Multiplexer multiplexer = current;
        if (multiplexer != null && !stillWorks(multiplexer)) {
            multiplexer.finish();
            multiplexer.reader.join();
        }
        while (!Thread.interrupted()) {
            if (multiplexer != null && multiplexer.submit(call)) {
                return awaitReply(multiplexer, call.reply());
            }
            multiplexer = awaitAttemptOrNull();
        }
        throw new InterruptedException();
    }

    private Reply awaitReply(Multiplexer multiplexer, CompletableFuture<@Nullable Reply> future)
            throws InterruptedException, ExecutionException {
        multiplexer.health.waitingCallers.incrementAndGet();
        try {
            multiplexer.waiting.yieldUntil(future::isDone);
            Reply reply = future.get();
            if (reply != null) {
                return reply;
            }
            multiplexer.finish();
            multiplexer.reader.join(); // so that both threads have noted what they saw
            requireOpen();
            throw multiplexer.health.explainFailure();
        } finally {
            future.cancel(false); // if the request has not left yet, it never will
            multiplexer.health.waitingCallers.decrementAndGet();
        }
    }

    private static boolean stillWorks(Multiplexer multiplexer) throws InterruptedException, ExecutionException {
        if (multiplexer.health.needsCheck()) {
            Call ping = new Call(Protocol.encode(Protocol.Command.PING), new CompletableFuture<>());
            ping.reply().completeOnTimeout(null, CHECK_MILLIS, MILLISECONDS);
            if (multiplexer.submit(ping) && ping.reply().get() == null && multiplexer.health.needsCheck()) {
                multiplexer.connection.close();
                return false;
            }
        }
        return multiplexer.health.isUsable();
    }

    private @Nullable Multiplexer awaitAttemptOrNull() throws InterruptedException, ExecutionException {
        FutureTask<Multiplexer> shared;
        synchronized (this) {
            requireOpen();
            shared = attempt.isDone() ? new FutureTask<>(this::connect) : attempt;
            attempt = shared;
        }
        try {
            shared.run(); // only the first caller runs it
            return shared.get();
        } catch (CancellationException e) {
            return null;
        }
    }

    private Multiplexer connect() throws IOException {
        Multiplexer last = current;
        if (last != null && last.health.isUsable()) {
            return last; // another caller has already replaced the one that failed
        }
        try {
            Multiplexer fresh = new Multiplexer(Objects.requireNonNull(connector.connect(), "the connection is null"));
            cleanUp.clean();
            cleanUp = CLEANER.register(this, fresh::finish); // for a client that is dropped without close()
            current = fresh;
            if (closed) {
                close();
            }
            return fresh;
        } finally {
            if (Thread.currentThread().isInterrupted()) {
                attempt.cancel(false); // the others try again, because the interrupt was not meant for them
            }
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new RedisConnectionException("this client is closed", null);
        }
    }

    synchronized void close() {
        closed = true;
        attempt.cancel(false);
        if (current != null) {
            current.connection.close();
            current.finish();
        }
    }
}
