package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.stages.LongTimeout.MINUTE_AND_ONE_MILLI;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.LongTimeout;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.FullBacklog;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.TappedSocket;

/** Unusual bytes, pieces and timeouts. */
class ConnectionEdgeCasesTest {
    private static final byte[] PING = utf8("ping\r\n");

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void theRequestLeavesUnchangedInOneWrite() throws IOException {
        byte[] request = {'e', 'c', 'h', 'o', ' ', (byte) 0xff, '\r', '\n'};
        List<byte[]> writes = new ArrayList<>();
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                writes.add(bytes);
                wire.write(bytes);
            }
        };
        try (Connection connection = new Connection(redis.connect(socket, Wait.DEADLINE))) {
            connection.sendCommand(request);
        }

        assertThat(writes).as("the writes to the socket").hasSize(1);
        assertThat(writes.get(0)).as("the bytes written").isEqualTo(request);
    }

    @Test
    @Stage(1)
    void aReplyMayHoldAnyBytes() throws IOException {
        byte[] reply = {0, (byte) 0xff, '\n', (byte) 0x80, ' ', 0};
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, List.of(reply)))) {
            assertThat(connection.sendCommand(PING)).isEqualTo(reply);
        }
    }

    @Test
    @Stage(1)
    void whatOneReadLeavesIsThereForTheNext() throws IOException {
        byte[] reply = utf8("0123456789".repeat(2000));
        ByteArrayOutputStream collected = new ByteArrayOutputStream();
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, List.of(reply)))) {
            for (int calls = 0; collected.size() < reply.length && calls < reply.length; calls++) {
                collected.writeBytes(connection.sendCommand(PING));
            }
        }

        assertThat(collected.toByteArray()).as("all that the calls returned").isEqualTo(reply);
    }

    @Test
    @Stage(2)
    void theConstructorKeepsTheTimeoutOfItsSocket() throws IOException {
        Socket socket = redis.connect(Duration.ofMillis(54_321));
        try (Connection connection = new Connection(socket)) {
            connection.sendCommand(PING);

            assertThat(socket.getSoTimeout()).as("socket.getSoTimeout()").isEqualTo(54_321);
        }
    }

    @Test
    @Stage(2)
    @DisplayName("a timeout of 60,001 ms counts whole, seconds and all, so a reply after 20 ms is in time")
    void theSecondsOfATimeoutCountToo() throws IOException {
        assertWaitsForASlowReply(MINUTE_AND_ONE_MILLI);
    }

    @Test
    @Stage(2)
    @DisplayName("a timeout of zero means no limit, so a reply after 20 ms is in time")
    void aTimeoutOfZeroMeansNoLimit() throws IOException {
        assertWaitsForASlowReply(Duration.ZERO);
    }

    private static void assertWaitsForASlowReply(Duration timeout) throws IOException {
        try (Peer slow = LongTimeout.slowServer();
                Connection connection = Connection.open(slow.host(), slow.port(), timeout)) {
            assertThat(connection.sendCommand(PING)).isEqualTo(utf8("+PONG\r\n"));
        }
    }

    @Test
    @Stage(2)
    @DisplayName(
            "connecting to a server that never answers ends at a timeout of 100 ms, and goes on with one of 60,001 ms")
    void connectingEndsAtTheTimeout() throws IOException {
        try (FullBacklog server = new FullBacklog()) {
            assumeTrue(server.fill(), "this system cannot make a connection hang");
            Future<?> patient = LongTimeout.startConnecting(
                    () -> Connection.open(server.host(), server.port(), MINUTE_AND_ONE_MILLI));

            assertThatThrownBy(() -> Connection.open(server.host(), server.port(), Duration.ofMillis(100)))
                    .isInstanceOf(IOException.class);

            assertThat(patient.isDone())
                    .as("whether open has given up already, with a timeout of 60,001 ms")
                    .isFalse();
        }
    }
}
