package tinyjedis.bonus;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.*;
import tinyjedis.*;

/** Callers send under a lock, where the course has a writer thread. */
public final class MultiplexedClient implements AutoCloseable {
    private final BlockingQueue<CompletableFuture<Reply>> due = new LinkedBlockingQueue<>();
    private final Connection wire;
    private final Thread reader = new Thread(this::read, "reader");
    private boolean dead;

    public MultiplexedClient(String host, int port) {
        this(() -> Connection.open(host, port, Duration.ofSeconds(2)));
    }

    public MultiplexedClient(Connector connector) {
        try {
            wire = connector.connect();
        } catch (IOException e) {
            throw new RedisConnectionException("no connection", e);
        }
        reader.start();
    }

    public String set(String key, String value) {
        return call("SET", key, value).asText();
    }

    public String get(String key) {
        Reply reply = call("GET", key);
        return reply instanceof Reply.Nil ? null : reply.asText();
    }

    public Reply call(String command, String... arguments) {
        var mine = new CompletableFuture<Reply>();
        byte[] request = Pipeline.request(command, arguments);
        synchronized (this) {
            if (dead) throw new RedisConnectionException("closed", null);
            due.add(mine);
            wire.send(request);
        }
        try {
            Reply reply = mine.get();
            if (reply instanceof Reply.SimpleError e) throw new RedisErrorException(e.message());
            return reply;
        } catch (InterruptedException e) {
            throw new RedisException("interrupted", e);
        } catch (ExecutionException e) {
            throw new RedisConnectionException("broken", e.getCause());
        }
    }

    private void read() {
        CompletableFuture<Reply> oldest = null;
        try {
            while (true) {
                oldest = due.take();
                oldest.complete(wire.receive());
            }
        } catch (InterruptedException | RuntimeException e) {
            synchronized (this) {
                dead = true;
            }
            if (oldest != null) oldest.completeExceptionally(e);
            due.forEach(waiting -> waiting.completeExceptionally(e));
        }
    }

    @Override
    public void close() {
        wire.close();
        reader.interrupt();
    }
}
