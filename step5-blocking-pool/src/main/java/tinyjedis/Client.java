package tinyjedis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.DEL;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.INCR;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.Protocol.Command.SET;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The API layer: Redis commands as methods. Text is UTF-8. Not thread-safe. */
public final class Client implements AutoCloseable {
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    private final Connection connection;

    /** Closes the connection or, if it is borrowed, gives it back. */
    private final Runnable onClose;

    private final AtomicBoolean closed = new AtomicBoolean();

    /** False after a command such as SELECT, whose effect must not reach the next borrower. */
    private volatile boolean reusable = true;

    /** Commands that have started, and have no reply yet. The next borrower would read that reply. */
    private final AtomicInteger unanswered = new AtomicInteger();

    public Client(String host, int port) {
        this(Connection.open(host, port, DEFAULT_TIMEOUT));
    }

    public Client(Connection connection) {
        this(connection, connection::close);
    }

    Client(Connection connection, Runnable onClose) {
        this.connection = connection;
        this.onClose = onClose;
    }

    public String set(String key, String value) {
        return set(utf8(key), utf8(value));
    }

    public String set(byte[] key, byte[] value) {
        return execute(Protocol.encode(SET, key, value)).asText();
    }

    /** Returns null if there is no such key. */
    public @Nullable String get(String key) {
        byte[] value = get(utf8(key));
        return value == null ? null : new String(value, UTF_8);
    }

    public byte @Nullable [] get(byte[] key) {
        Reply reply = execute(Protocol.encode(GET, key));
        return reply instanceof Reply.Nil ? null : reply.asBytes();
    }

    /** Returns how many of the keys existed. */
    public long del(String... keys) {
        return execute(Protocol.encode(DEL, utf8(keys))).asLong();
    }

    public long incr(String key) {
        return execute(Protocol.encode(INCR, utf8(key))).asLong();
    }

    public String ping() {
        return execute(Protocol.encode(PING)).asText();
    }

    /** Sends any other command, with each word as a separate argument: {@code call("EXPIRE", "ant", "60")}. */
    public Reply call(String command, String... arguments) {
        return call(utf8(command), utf8(arguments));
    }

    public Reply call(byte[] command, byte[]... arguments) {
        if (CommandRules.mayAffectLaterCommands(new String(command, UTF_8))) {
            reusable = false;
        }
        return execute(Protocol.encode(command, arguments));
    }

    private Reply execute(byte[] request) {
        // Count first, then check. So if another thread calls close() now, it sees our count or we see its flag.
        unanswered.incrementAndGet();
        if (closed.get()) { // the connection may have another owner by now
            throw new IllegalStateException("this client is closed");
        }
        Reply reply = connection.sendCommand(request);
        unanswered.decrementAndGet(); // not in a finally: after a failure, the reply may still come
        if (reply instanceof Reply.SimpleError error) {
            throw new RedisErrorException(error.message());
        }
        return reply;
    }

    /** A second close does nothing, or the pool would lend one connection twice. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        if (unanswered.get() > 0 || !reusable) {
            connection.close(); // the pool then takes back an empty slot in its place
        }
        onClose.run();
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[][] utf8(String[] texts) {
        return Arrays.stream(texts).map(Client::utf8).toArray(byte[][]::new);
    }
}
