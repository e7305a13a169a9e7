package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tinyjedis.CommandRules;
import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.Reply;

/** Collects commands, then sends them in one write and reads the replies in order. Not thread-safe. */
public final class Pipeline implements AutoCloseable {
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    private final Connection connection;
    private final ByteArrayOutputStream requests = new ByteArrayOutputStream();
    private int unanswered;

    public Pipeline(String host, int port) {
        this(Connection.open(host, port, DEFAULT_TIMEOUT));
    }

    /** Takes over the connection. */
    public Pipeline(Connection connection) {
        this.connection = connection;
    }

    public void set(String key, String value) {
        call("SET", key, value);
    }

    public void get(String key) {
        call("GET", key);
    }

    public void call(String command, String... arguments) {
        if (CommandRules.mayGetManyReplies(command)) {
            throw new IllegalArgumentException(
                    command + " may get many replies, and sync() reads one for each command");
        }
        requests.writeBytes(encode(command, arguments));
        unanswered++;
    }

    /** An error reply stays in its position. A failure closes the connection, so a second try throws too. */
    public List<Reply> sync() {
        List<Reply> replies = new ArrayList<>(unanswered); // sized now, so that no add can fail between two replies
        connection.send(requests.toByteArray());
        requests.reset();
        while (unanswered > 0) {
            replies.add(connection.receive());
            unanswered--;
        }
        return replies;
    }

    /** Closes the connection. Then throws if commands have no reply, so that none is lost silently. */
    @Override
    public void close() {
        connection.close();
        int lost = unanswered;
        unanswered = 0; // a second close does nothing
        if (lost > 0) {
            throw new IllegalStateException("sync() failed or was not called. Commands with no reply: " + lost);
        }
    }

    static byte[] encode(String command, String... arguments) {
        byte[][] parts =
                Arrays.stream(arguments).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        return Protocol.encode(command.getBytes(UTF_8), parts);
    }
}
