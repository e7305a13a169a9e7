package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.TransportFailureTest.assertClosedForGood;
import static tinyjedis.TransportFailureTest.assertFailsAndCloses;
import static tinyjedis.lab.stages.LongTimeout.MINUTE_AND_ONE_MILLI;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.LongTimeout;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.FullBacklog;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;

/** The promises of Connection, for each way in which it can fail. */
class TransportEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(4)
    @DisplayName("send writes the whole request in one write, and reads nothing")
    void sendMakesOneWriteAndNoRead() {
        RecordingSocket socket = new RecordingSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) {
                throw new AssertionError("send has read from the socket");
            }
        };
        try (Connection connection = new Connection(redis.connect(socket, Wait.DEADLINE))) {
            connection.send(Protocol.encode(PING));

            assertThat(socket.writes())
                    .as("the writes to the socket")
                    .containsExactly(Bytes.visible(Protocol.encode(PING)));
        }
    }

    @Test
    @Stage(6)
    void anUnknownFirstByteClosesTheConnection() {
        assertFailsAndCloses(ScriptedSocket.answering(redis, "HTTP/1.1 400 Bad Request\r\n"));
        assertFailsAndCloses(ScriptedSocket.answering(redis, "*2\r\n?:1\r\n:2\r\n"));
    }

    /** A parser need not notice every wrong byte. But where it does fail, the rule for failures holds. */
    @Test
    @Stage(6)
    @DisplayName(
            "whatever goes wrong on a malformed reply, even an unchecked exception, closes the connection and throws RedisConnectionException")
    void aFailureOnAMalformedReplyClosesTheConnection() {
        for (String wire : malformedReplies()) {
            ScriptedSocket socket = ScriptedSocket.answering(redis, wire).thenHangingUp();
            try (Connection connection = new Connection(socket)) {
                Throwable failure = catchThrowable(() -> connection.sendCommand(Protocol.encode(PING)));
                if (failure != null) {
                    assertThat(failure).as("sendCommand").isInstanceOf(RedisConnectionException.class);
                    assertClosedForGood(connection, socket);
                }
            }
        }
    }

    /** Each type of reply with each of its bytes spoiled in turn, and then numbers that are missing or out of range. */
    private static List<String> malformedReplies() {
        List<String> replies = new ArrayList<>();
        for (String whole : List.of("$1\r\na\r\n", "*1\r\n:1\r\n", ":1\r\n", "+a\r\n", "-a\r\n")) {
            for (int i = 0; i < whole.length(); i++) {
                replies.add(whole.substring(0, i) + "x" + whole.substring(i + 1));
            }
        }
        for (String type : List.of("$", "*", ":")) {
            for (String number : List.of("", "-2", "4294967297", "18446744073709551617")) {
                replies.add(type + number + "\r\n");
            }
        }
        return replies;
    }

    @Test
    @Stage(6)
    void aFailedWriteClosesTheConnection() throws IOException {
        Socket socket = redis.connect();
        Connection connection = new Connection(socket);
        socket.shutdownOutput();

        assertThatThrownBy(() -> connection.sendCommand(Protocol.encode(PING)))
                .isInstanceOf(RedisConnectionException.class);

        assertThat(socket.isClosed())
                .as("socket.isClosed(), after the exception")
                .isTrue();
    }

    @Test
    @Stage(6)
    void aFailureToConnectIsAConnectionFailureToo() {
        int nobodyListens = ThrowawayRedis.freePort();

        assertThatThrownBy(() -> Connection.open(redis.host(), nobodyListens, Wait.DEADLINE))
                .isInstanceOf(RedisConnectionException.class);
    }

    @Test
    @Stage(6)
    @DisplayName("a read ends at open's timeout of 100 ms, although Redis answers after 2 seconds")
    void aReadEndsAtTheTimeout() {
        ThrowingCallable slowCommand = () -> {
            try (Connection connection = Connection.open(redis.host(), redis.port(), Duration.ofMillis(100))) {
                connection.sendCommand(Bytes.utf8("blpop nothing 2\r\n"));
            }
        };

        assertThatThrownBy(slowCommand).isInstanceOf(RedisConnectionException.class);
    }

    @Test
    @Stage(6)
    void theConstructorKeepsTheTimeoutOfItsSocket() throws IOException {
        Socket socket = redis.connect(Duration.ofMillis(54_321));
        try (Connection connection = new Connection(socket)) {
            connection.sendCommand(Protocol.encode(PING));

            assertThat(socket.getSoTimeout()).as("socket.getSoTimeout()").isEqualTo(54_321);
        }
    }

    @Test
    @Stage(6)
    @DisplayName("a timeout of 60,001 ms counts whole, seconds and all, so a reply after 20 ms is in time")
    void theSecondsOfATimeoutCountToo() {
        try (Peer slow = LongTimeout.slowServer();
                Connection connection = Connection.open(slow.host(), slow.port(), MINUTE_AND_ONE_MILLI)) {
            assertThat(connection.sendCommand(Protocol.encode(PING))).isEqualTo(new Reply.SimpleString("PONG"));
        }
    }

    @Test
    @Stage(6)
    @DisplayName(
            "connecting to a server that never answers ends at a timeout of 100 ms, and goes on with one of 60,001 ms")
    void connectingEndsAtTheTimeout() throws IOException {
        try (FullBacklog server = new FullBacklog()) {
            assumeTrue(server.fill(), "this system cannot make a connection hang");
            Future<?> patient = LongTimeout.startConnecting(
                    () -> Connection.open(server.host(), server.port(), MINUTE_AND_ONE_MILLI));

            assertThatThrownBy(() -> Connection.open(server.host(), server.port(), Duration.ofMillis(100)))
                    .isInstanceOf(RedisConnectionException.class);

            assertThat(patient.isDone())
                    .as("whether open has given up already, with a timeout of 60,001 ms")
                    .isFalse();
        }
    }
}
