package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import tinyjedis.Connection;
import tinyjedis.Pipelining;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;
import tinyjedis.Request;
import tinyjedis.internal.Utf8;

/** Collects commands, then sends them together and reads the replies in order. Not thread-safe. */
public final class Pipeline implements AutoCloseable {
    /** The same as Client's, which is not public. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    private final Connection connection;
    private final Pipelining pipelining;
    private Queue<Request> unsent = new ArrayDeque<>();
    private @Nullable Throwable failure;
    private boolean closed;

    public Pipeline(String host, int port) {
        this(Connection.open(host, port, DEFAULT_TIMEOUT));
    }

    /** Takes over the connection. */
    public Pipeline(Connection connection) {
        this.connection = Objects.requireNonNull(connection, "the connection is null");
        pipelining = new Pipelining(connection);
    }

    public void set(String key, String value) {
        call("SET", key, value);
    }

    public void set(byte[] key, byte[] value) {
        call("SET".getBytes(UTF_8), key, value);
    }

    public void get(String key) {
        call("GET", key);
    }

    public void get(byte[] key) {
        call("GET".getBytes(UTF_8), key);
    }

    public void call(String command, String... arguments) {
        call(Utf8.encode(command), Utf8.encode(arguments));
    }

    public void call(byte[] command, byte[]... arguments) {
        requireOpen();
        unsent.add(Request.of(command, arguments));
    }

    /**
     * Sends what was collected. An error reply stays in its position, and nothing is ever sent twice. After a failure,
     * every later sync throws too.
     */
    public List<Reply> sync() {
        requireOpen();
        Queue<Request> collected = unsent;
        unsent = new ArrayDeque<>();
        if (failure != null) {
            throw new RedisConnectionException("an earlier sync() failed: " + failure.getMessage(), failure);
        }
        try {
            return sendAndReceive(collected);
        } catch (Throwable e) {
            failure = e;
            connection.close();
            throw e;
        }
    }

    private List<Reply> sendAndReceive(Queue<Request> collected) {
        List<Reply> replies = new ArrayList<>(collected.size()); // so that memory cannot run out between replies
        while (!collected.isEmpty()) {
            Request first = collected.remove();
            List<Request> batch = new ArrayList<>(List.of(first));
            if (!first.name().equals("AUTH")) { // alone, because the login decides how scripts must be prepared
                Batch.fill(batch, collected, Request::bytes);
            }
            exchange(pipelining.prepare(batch), replies);
        }
        return replies;
    }

    private void exchange(List<Request> batch, List<Reply> replies) {
        connection.send(Batch.join(batch, Request::bytes));
        List<Request> sentLater = new ArrayList<>();
        for (Request request : batch) {
            replies.add(pipelining.receive(request, later -> {
                connection.send(later.bytes());
                return sentLater.add(later);
            }));
        }
        sentLater.forEach(later -> connection.receive());
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this pipeline is closed");
        }
    }

    /** Closes the connection. Then throws {@link IllegalStateException} if commands still waited for a sync. */
    @Override
    public void close() {
        closed = true;
        int count = unsent.size();
        unsent = new ArrayDeque<>();
        connection.close();
        if (count > 0) {
            String commands = count == 1 ? "1 command was" : count + " commands were";
            throw new IllegalStateException(commands + " not sent: call sync() before close()");
        }
    }
}
