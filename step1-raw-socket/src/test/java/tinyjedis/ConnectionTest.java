package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;

class ConnectionTest {
    private static final byte[] PING = utf8("ping\r\n");

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void theReplyIsOnlyTheBytesThatWereRead() throws IOException {
        try (Connection connection = new Connection(redis.connect())) {
            assertThat(connection.sendCommand(PING)).isEqualTo(utf8("+PONG\r\n"));
        }
    }

    @Test
    @Stage(1)
    void theSocketStaysOpenAfterACommand() throws IOException {
        Socket socket = redis.connect();
        try (Connection connection = new Connection(socket)) {
            connection.sendCommand(PING);

            assertThat(socket.isClosed())
                    .as("socket.isClosed(). Closing a stream, as try-with-resources does, closes its socket")
                    .isFalse();
        }
    }

    @Test
    @Stage(1)
    void oneConnectionCarriesOneRequestAfterAnother() throws IOException {
        try (Connection connection = new Connection(redis.connect())) {
            byte[] first = connection.sendCommand(utf8("set ant 123456\r\n"));
            byte[] second = connection.sendCommand(utf8("get ant\r\n"));

            assertThat(second).as("the second reply").isEqualTo(utf8("$6\r\n123456\r\n"));
            assertThat(first).as("the first reply, after the second has come").isEqualTo(utf8("+OK\r\n"));
        }
    }

    @Test
    @Stage(1)
    void oneReadIsMadeEvenIfItBringsOnlyPartOfAReply() throws IOException {
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, "+PO", "NG\r\n"))) {
            assertThat(connection.sendCommand(PING)).isEqualTo(utf8("+PO"));
        }
    }

    @Test
    @Stage(2)
    void openConnectsToAHostAndPort() throws IOException {
        try (Connection connection = Connection.open(redis.host(), redis.port(), Wait.DEADLINE)) {
            assertThat(connection.sendCommand(PING)).isEqualTo(utf8("+PONG\r\n"));
        }
    }

    @Test
    @Stage(2)
    @DisplayName("a read ends at the timeout of 100 ms, although Redis answers after 2 seconds")
    void aReadEndsAtTheTimeout() {
        // Connecting is inside, because on a slow machine the same timeout may end it.
        ThrowingCallable slowCommand = () -> {
            try (Connection connection = Connection.open(redis.host(), redis.port(), Duration.ofMillis(100))) {
                connection.sendCommand(utf8("blpop nothing 2\r\n"));
            }
        };

        assertThatThrownBy(slowCommand).isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    @Stage(2)
    void theEndOfTheStreamThrows() throws IOException {
        try (Peer hangsUp = new Peer(Socket::shutdownOutput);
                Connection connection = Connection.open(hangsUp.host(), hangsUp.port(), Wait.DEADLINE)) {
            assertThatThrownBy(() -> connection.sendCommand(PING)).isInstanceOf(EOFException.class);
        }
    }

    @Test
    @Stage(2)
    void closeClosesTheSocket() throws IOException {
        Socket socket = redis.connect();

        new Connection(socket).close();

        assertThat(socket.isClosed()).as("socket.isClosed()").isTrue();
    }
}
