package tinyjedis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;

/** It is ready to be lent, so that step 5 needs no second copy of it. */
public final class Client implements AutoCloseable {
    private final Connection wire;
    private final Runnable onClose;
    private boolean done;

    public Client(String host, int port) {
        this(Connection.open(host, port, Duration.ofSeconds(2)));
    }

    public Client(Connection connection) {
        this(connection, connection::close);
    }

    Client(Connection wire, Runnable onClose) {
        this.wire = wire;
        this.onClose = onClose;
    }

    public String set(String key, String value) { return call("SET", key, value).asText(); }

    public String set(byte[] key, byte[] value) { return call("SET".getBytes(), key, value).asText(); }

    public String get(String key) {
        byte[] found = get(key.getBytes(UTF_8));
        return found == null ? null : new String(found, UTF_8);
    }

    public byte[] get(byte[] key) {
        return call("GET".getBytes(), key) instanceof Reply.BulkString found ? found.bytes() : null;
    }

    public long del(String... keys) { return call("DEL", keys).asLong(); }

    public long incr(String key) { return call("INCR", key).asLong(); }

    public String ping() { return call("PING").asText(); }

    public Reply call(String command, String... arguments) {
        byte[][] raw = new byte[arguments.length][];
        for (int i = 0; i < raw.length; i++) raw[i] = arguments[i].getBytes(UTF_8);
        return call(command.getBytes(UTF_8), raw);
    }

    public Reply call(byte[] command, byte[]... arguments) {
        if (done) throw new IllegalStateException();
        Reply answer = wire.sendCommand(Protocol.encode(command, arguments));
        if (answer instanceof Reply.SimpleError e) throw new RedisErrorException(e.message());
        return answer;
    }

    @Override
    public void close() {
        if (done) return;
        done = true;
        onClose.run();
    }
}
