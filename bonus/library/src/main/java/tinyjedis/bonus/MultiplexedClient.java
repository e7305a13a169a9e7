package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.DEL;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.INCR;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.Protocol.Command.SET;

import java.util.Locale;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import tinyjedis.CommandKind;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.RedisException;
import tinyjedis.Reply;
import tinyjedis.Request;
import tinyjedis.internal.Utf8;

/**
 * One connection for any number of threads. Text is UTF-8. Thread-safe.
 *
 * <p>It connects on first use. A broken connection fails every call that has no reply yet. Nothing is sent again,
 * and the next call reconnects.
 */
public final class MultiplexedClient implements AutoCloseable {
    private final Reconnector reconnector;

    public MultiplexedClient(String host, int port) {
        this(() -> Connection.open(host, port, Pipeline.DEFAULT_TIMEOUT));
        if (host == null) {
            throw new IllegalArgumentException("the host is null");
        }
    }

    public MultiplexedClient(Connector connector) {
        reconnector = new Reconnector(connector);
    }

    public String set(String key, String value) {
        return set(Utf8.encode(key), Utf8.encode(value));
    }

    public String set(byte[] key, byte[] value) {
        return execute(Request.of(SET, key, value)).asText();
    }

    /** Returns null if there is no such key. */
    public @Nullable String get(String key) {
        Reply reply = execute(Request.of(GET, Utf8.encode(key)));
        return reply instanceof Reply.Nil ? null : reply.asText();
    }

    public byte @Nullable [] get(byte[] key) {
        Reply reply = execute(Request.of(GET, key));
        return reply instanceof Reply.Nil ? null : reply.asBytes();
    }

    /** Returns how many of the keys existed. */
    public long del(String... keys) {
        return execute(Request.of(DEL, Utf8.encode(keys))).asLong();
    }

    public long incr(String key) {
        return execute(Request.of(INCR, Utf8.encode(key))).asLong();
    }

    public String ping() {
        return execute(Request.of(PING)).asText();
    }

    public Reply call(String command, String... arguments) {
        return call(Utf8.encode(command), Utf8.encode(arguments));
    }

    /** Refuses a command that would hold up the connection, or change it, for every other caller. */
    public Reply call(byte[] command, byte[]... arguments) {
        Request request = Request.of(command, arguments);
        CommandKind kind = request.kind();
        if (kind != CommandKind.ORDINARY) {
            throw new IllegalArgumentException("%s is %s, so it needs a connection of its own: use a pool"
                    .formatted(new String(command, UTF_8), kind.name().toLowerCase(Locale.ROOT)));
        }
        return execute(request);
    }

    private Reply execute(Request request) {
        if (reconnector.isClosed()) {
            throw new IllegalStateException("this client is closed");
        }
        try {
            Reply reply = sendAndWait(request);
            if (reply instanceof Reply.SimpleError error) {
                throw new RedisErrorException(error.message());
            }
            return reply;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RedisException("interrupted while waiting for a reply");
        } catch (ExecutionException e) { // from the connector
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new RedisConnectionException("the connection failed: " + e.getCause(), e.getCause());
        }
    }

    private Reply sendAndWait(Request request) throws InterruptedException, ExecutionException {
        while (true) {
            Reply reply = reconnector.choose().callOrNull(request); // it may have failed since it was chosen
            if (reply != null) {
                return reply;
            }
        }
    }

    /** Ends the client's threads. Calls that are waiting fail, and later ones throw {@link IllegalStateException}. */
    @Override
    public void close() {
        reconnector.close();
    }
}
