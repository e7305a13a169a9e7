package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.SET;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import tinyjedis.CommandKind;
import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.Reply;

/** Collects commands, then sends them together and reads the replies in order. Not thread-safe. */
public final class Pipeline implements AutoCloseable {
    /** The same as step 5's, which is not public. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    /** If we only wrote, a peer with no room for more replies would stop reading, and both would wait. */
    private static final int MAX_WRITE_BYTES = 64 * 1024;

    private final Connection connection;
    private List<byte[]> requests = new ArrayList<>();

    public Pipeline(String host, int port) {
        this(Connection.open(host, port, DEFAULT_TIMEOUT));
    }

    /** Takes over the connection. */
    public Pipeline(Connection connection) {
        this.connection = Objects.requireNonNull(connection, "the connection is null");
    }

    public void set(String key, String value) {
        set(key.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    public void set(byte[] key, byte[] value) {
        add(Protocol.encode(SET, key, value));
    }

    public void get(String key) {
        get(key.getBytes(UTF_8));
    }

    public void get(byte[] key) {
        add(Protocol.encode(GET, key));
    }

    public void call(String command, String... arguments) {
        call(
                command.getBytes(UTF_8),
                Arrays.stream(arguments).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    public void call(byte[] command, byte[]... arguments) {
        byte[] request = Protocol.encode(command, arguments);
        CommandKind.of(command, arguments); // refuses what would break one request, one reply
        add(request);
    }

    void add(byte[] request) {
        requests.add(request);
    }

    /** Sends what was collected. An error reply stays in its position, and nothing is ever sent twice. */
    public List<Reply> sync() {
        List<byte[]> batch = requests;
        requests = new ArrayList<>();
        List<Reply> replies = new ArrayList<>(batch.size());
        while (replies.size() < batch.size()) {
            int sent = sendWhatFits(batch, replies.size());
            for (int i = 0; i < sent; i++) {
                replies.add(connection.receive());
            }
        }
        return replies;
    }

    /** Makes one write, and returns how many requests it held: at least one, however large. */
    private int sendWhatFits(List<byte[]> batch, int first) {
        int end = first + 1;
        int size = batch.get(first).length;
        while (end < batch.size() && batch.get(end).length <= MAX_WRITE_BYTES - size) {
            size += batch.get(end++).length;
        }
        connection.send(end == first + 1 ? batch.get(first) : join(batch.subList(first, end), size));
        return end - first;
    }

    private static byte[] join(List<byte[]> parts, int size) {
        ByteBuffer joined = ByteBuffer.allocate(size);
        parts.forEach(joined::put);
        return joined.array();
    }

    /** Closes the connection. Commands collected since the last {@link #sync} are not sent. */
    @Override
    public void close() {
        connection.close();
    }
}
