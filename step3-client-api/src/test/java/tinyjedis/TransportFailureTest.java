package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.Protocol.Command.PING;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.Relay;

class TransportFailureTest {
    private static final Duration SHORT = Duration.ofMillis(200);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void aLateReplyReachesNobody() {
        redis.admin().mset("a", "kiwi", "b", "plum");
        try (Relay network = new Relay(redis);
                Client client = new Client(Connection.open(network.host(), network.port(), SHORT))) {
            network.holdReplies();
            assertThatThrownBy(() -> client.get("a")).isInstanceOf(RedisConnectionException.class);
            network.releaseReplies();

            assertThatThrownBy(() -> client.get("b"))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessage("connection to 127.0.0.1:%d is closed", network.port());
        }
    }

    @Test
    void aCommandWhoseReplyIsLostIsNotSentAgain() {
        try (Relay network = new Relay(redis);
                Client client = new Client(Connection.open(network.host(), network.port(), SHORT))) {
            network.holdReplies();
            assertThatThrownBy(() -> client.incr("counter")).isInstanceOf(RedisConnectionException.class);
            assertThat(Wait.until("the INCR", () -> redis.admin().get("counter"), Objects::nonNull))
                    .isEqualTo("1");
        }
    }

    @Test
    void aCommandThatBlocksForLongerThanTheTimeoutNamesTheTimeout() {
        try (Client client = new Client(Connection.open(redis.host(), redis.port(), SHORT))) {
            assertThatThrownBy(() -> client.call("BLPOP", "nothing", "5"))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageEndingWith("timed out (the timeout is 200 ms)");
        }
    }

    @Test
    void aFailedWriteClosesTheConnection() throws IOException {
        Socket socket = redis.connect();
        Connection connection = new Connection(socket);
        socket.shutdownOutput();

        assertThatThrownBy(() -> connection.send(Protocol.encode(PING))).isInstanceOf(RedisConnectionException.class);
        assertThat(socket.isClosed()).isTrue();
    }

    @Test
    void aClosedConnectionKeepsEvenTheRepliesThatItHasBuffered() {
        try (Peer peer = Peer.answering("+first\r\n+second\r\n")) {
            Connection connection = Connection.open(peer.host(), peer.port(), Wait.DEADLINE);
            connection.sendCommand(Protocol.encode(PING));
            connection.close();
            assertThatThrownBy(connection::receive).hasMessageEndingWith("is closed");
        }
    }

    @Test
    void runningOutOfMemoryInTheMiddleOfAReplyClosesTheConnection() {
        Socket socket = new RecordingSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) {
                throw new OutOfMemoryError("staged");
            }
        };
        Client client = new Client(new Connection(redis.connect(socket, Wait.DEADLINE)));
        assertThatThrownBy(client::ping).isInstanceOf(OutOfMemoryError.class);
        assertThat(socket.isClosed()).isTrue();
    }

    @Test
    void aRefusedConnectionNamesHostPortAndCause() {
        int port = ThrowawayRedis.freePort();
        assertThatThrownBy(() -> new Client("127.0.0.1", port))
                .isInstanceOf(RedisConnectionException.class)
                .hasMessageStartingWith("cannot connect to 127.0.0.1:%d: Connection refused", port);
    }

    @Test
    void anUnknownHostNamesHostPortAndCause() {
        // The JDK rejects this name itself, so no question goes to a name server.
        assertThatThrownBy(() -> new Client("[no-such-host]", 1234))
                .isInstanceOf(RedisConnectionException.class)
                .hasMessage("cannot connect to [no-such-host]:1234: unknown host");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT0S", "PT0.0005S", "PT-1S", "P25D"})
    void aTimeoutThatASocketCannotKeepIsRefused(Duration timeout) {
        assertThatThrownBy(() -> Connection.open(redis.host(), redis.port(), timeout))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("from 1 ms to 24 days");
    }

    @Test
    void theLongestTimeoutIsAccepted() {
        try (Client client = new Client(Connection.open(redis.host(), redis.port(), Duration.ofDays(24)))) {
            assertThat(client.ping()).isEqualTo("PONG");
        }
    }
}
