package tinyjedis.bonus;

import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import tinyjedis.CommandRules;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.RedisException;
import tinyjedis.Reply;

/**
 * One connection for any number of threads. Text is UTF-8. Thread-safe.
 *
 * <p>One thread writes the requests, and another reads the replies. Both queues are filled in the same order, so the
 * next reply belongs to the oldest unanswered call. After a failure, every call throws.
 */
public final class MultiplexedClient implements AutoCloseable {
    /** Each can hold up every other caller: it waits for an event, or it gets no reply, as CLIENT REPLY OFF does. */
    private static final Set<String> MAY_BLOCK = Set.of("""
            BLPOP BRPOP BRPOPLPUSH BLMOVE BLMPOP BZPOPMIN BZPOPMAX BZMOVE BZMPOP
            XREAD XREADGROUP WAIT WAITAOF CLIENT REPLCONF
            """.split("\\s"));

    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
    private final BlockingQueue<Call> unanswered = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final Connection connection;

    /** Why the client has stopped, or null while it works. Used only in the synchronized methods. */
    private @Nullable Throwable failure;

    public MultiplexedClient(String host, int port) {
        this(() -> Connection.open(host, port, Pipeline.DEFAULT_TIMEOUT));
    }

    public MultiplexedClient(Connector connector) {
        try {
            connection = connector.connect();
        } catch (IOException e) {
            throw new RedisConnectionException("cannot connect: " + e, e);
        }
        threads.execute(this::write);
        threads.execute(this::read);
    }

    public String set(String key, String value) {
        return call("SET", key, value).asText();
    }

    /** Returns null if there is no such key. */
    public @Nullable String get(String key) {
        Reply reply = call("GET", key);
        return reply instanceof Reply.Nil ? null : reply.asText();
    }

    public Reply call(String command, String... arguments) {
        if (CommandRules.mayAffectLaterCommands(command) || MAY_BLOCK.contains(command.toUpperCase(Locale.ROOT))) {
            throw new IllegalArgumentException(command + " needs a connection of its own: use a pool");
        }
        Call call = submit(Pipeline.encode(command, arguments));
        Reply reply = await(call);
        if (reply instanceof Reply.SimpleError error) {
            throw new RedisErrorException(error.message());
        }
        return reply;
    }

    /** The lock keeps the two queues in one order, and lets no call in after {@link #stop}. */
    private synchronized Call submit(byte[] request) {
        if (failure != null) {
            throw stopped();
        }
        Call call = new Call();
        try {
            unanswered.add(call);
            unsent.add(request);
        } catch (Error e) { // such as no memory: a call without its request would take the next caller's reply
            stop(e);
            throw e;
        }
        return call;
    }

    private Reply await(Call call) {
        try {
            // No time limit is needed. The reader waits for this reply, sent or not, and its timeout stops the client.
            Reply reply = call.await();
            if (reply == null) {
                throw stopped();
            }
            return reply;
        } catch (InterruptedException e) {
            // The call stays in its queue. Redis will still answer it, and that reply must not go to the next call.
            Thread.currentThread().interrupt();
            throw new RedisException("interrupted while waiting for a reply", e);
        }
    }

    private void write() {
        try {
            while (true) {
                connection.send(unsent.take());
            }
        } catch (Throwable e) { // also the interrupt from stop(); no caller may go on waiting for this thread
            stop(e);
        }
    }

    private void read() {
        try {
            while (true) {
                answer(unanswered.take()); // wait at the queue: at the socket, a quiet connection would time out
            }
        } catch (Throwable e) {
            stop(e);
        }
    }

    private void answer(Call oldest) {
        try {
            oldest.succeed(connection.receive());
        } catch (Throwable e) {
            stop(e);
            oldest.fail(); // it has left the queue, so stop() did not see it
        }
    }

    private synchronized void stop(Throwable why) {
        if (failure == null) {
            failure = why;
            connection.close(); // ends a wait at the socket
            threads.shutdownNow(); // ends a wait at a queue
            unanswered.forEach(Call::fail);
        }
    }

    /** A new exception for each caller, so that it has that caller's stack trace. */
    private synchronized RedisConnectionException stopped() {
        return new RedisConnectionException("the client has stopped: " + failure, failure);
    }

    /** Closes the connection and ends both threads. Waiting and later calls throw. */
    @Override
    public void close() {
        stop(new RedisConnectionException("it was closed", null));
    }
}
