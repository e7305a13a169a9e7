package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.*;
import tinyjedis.*;

public final class Pipeline implements AutoCloseable {
    private final Connection wire;
    private final List<byte[]> todo = new ArrayList<>();

    public Pipeline(String host, int port) {
        this(Connection.open(host, port, Duration.ofSeconds(2)));
    }

    public Pipeline(Connection connection) {
        wire = connection;
    }

    static byte[] request(String command, String... arguments) {
        byte[][] raw = Arrays.stream(arguments).map(it -> it.getBytes(UTF_8)).toArray(byte[][]::new);
        return Protocol.encode(command.getBytes(UTF_8), raw);
    }

    public void set(String key, String value) {
        call("SET", key, value);
    }

    public void get(String key) {
        call("GET", key);
    }

    public void call(String command, String... arguments) {
        todo.add(request(command, arguments));
    }

    public List<Reply> sync() {
        todo.forEach(wire::send);
        List<Reply> replies = new ArrayList<>();
        for (byte[] sent : todo) replies.add(wire.receive());
        todo.clear();
        return replies;
    }

    @Override
    public void close() {
        wire.close();
    }
}
