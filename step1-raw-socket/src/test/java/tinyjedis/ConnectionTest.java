package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.Bytes.visible;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;

@Tag("exercise")
class ConnectionTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void theRequestLeavesUnchangedInOneWrite() throws IOException {
        RecordingSocket socket = new RecordingSocket();
        try (Connection connection = new Connection(redis.connect(socket, Wait.DEADLINE))) {
            connection.sendCommand(utf8("set ant 123456\r\n"));
        }
        assertThat(socket.writes()).containsExactly(visible("set ant 123456\r\n"));
    }

    @Test
    void theReplyIsOnlyTheBytesThatWereRead() throws IOException {
        try (Connection connection = new Connection(redis.connect())) {
            assertThat(visible(connection.sendCommand(utf8("ping\r\n")))).isEqualTo(visible("+PONG\r\n"));
        }
    }

    @Test
    void oneConnectionCarriesOneRequestAfterAnother() throws IOException {
        try (Connection connection = new Connection(redis.connect())) {
            connection.sendCommand(utf8("set ant 123456\r\n"));
            assertThat(visible(connection.sendCommand(utf8("get ant\r\n")))).isEqualTo(visible("$6\r\n123456\r\n"));
        }
    }

    @Test
    void theEndOfTheStreamThrowsEofException() throws IOException {
        try (Peer peer = new Peer(Socket::shutdownOutput);
                Connection connection = Connection.open(peer.host(), peer.port(), Wait.DEADLINE)) {
            assertThatThrownBy(() -> connection.sendCommand(utf8("ping\r\n"))).isInstanceOf(EOFException.class);
        }
    }
}
