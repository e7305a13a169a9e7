package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.SET;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tinyjedis.CommandKind;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.Protocol;
import tinyjedis.RedisErrorException;
import tinyjedis.Reply;

/**
 * One connection for any number of threads. Text is UTF-8. Thread-safe.
 *
 * <p>It connects on first use, on a thread of its own. A broken connection fails every call that waits
 * for a reply, nothing is sent again, and the next call reconnects.
 */
public final class MultiplexedClient implements AutoCloseable {
    private final Multiplexer multiplexer;

    public MultiplexedClient(String host, int port) {
        this(() -> Connection.open(host, port, Pipeline.DEFAULT_TIMEOUT));
    }

    public MultiplexedClient(Connector connector) {
        multiplexer = new Multiplexer(connector);
    }

    public String set(String key, String value) {
        return set(key.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    public String set(byte[] key, byte[] value) {
        return execute(Protocol.encode(SET, key, value)).asText();
    }

    /** Returns null if there is no such key. */
    public @Nullable String get(String key) {
        Reply reply = execute(Protocol.encode(GET, key.getBytes(UTF_8)));
        return reply instanceof Reply.Nil ? null : reply.asText();
    }

    public byte @Nullable [] get(byte[] key) {
        Reply reply = execute(Protocol.encode(GET, key));
        return reply instanceof Reply.Nil ? null : reply.asBytes();
    }

    /** Returns how many of the keys existed. */
    public long del(String... keys) {
        return call("DEL", keys).asLong();
    }

    public long incr(String key) {
        return call("INCR", key).asLong();
    }

    public String ping() {
        return call("PING").asText();
    }

    public Reply call(String command, String... arguments) {
        return call(
                command.getBytes(UTF_8),
                Arrays.stream(arguments).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    /** Refuses a command that would hold up the connection, or change it, for every other caller. */
    public Reply call(byte[] command, byte[]... arguments) {
        byte[] request = Protocol.encode(command, arguments);
        CommandKind kind = CommandKind.of(command, arguments);
        if (kind != CommandKind.ORDINARY) {
            throw new IllegalArgumentException("%s is %s, so it needs a connection of its own: use a pool"
                    .formatted(new String(command, UTF_8), kind.name().toLowerCase(Locale.ROOT)));
        }
        return execute(request);
    }

    private Reply execute(byte[] request) {
        Reply reply = multiplexer.execute(request);
        if (reply instanceof Reply.SimpleError error) {
            throw new RedisErrorException(error.message());
        }
        return reply;
    }

    /** Ends the client's threads. Calls that are waiting fail, and later ones throw {@link IllegalStateException}. */
    @Override
    public void close() {
        multiplexer.close();
    }
}
