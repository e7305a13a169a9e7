package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static tinyjedis.Protocol.Command.PING;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;

class TransportFailureTest {
    private static final Duration SHORT = Duration.ofMillis(200);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(6)
    @DisplayName("a reply that comes after the timeout reaches nobody, because the connection is closed")
    void aLateReplyReachesNobody() {
        redis.admin().mset("a", "kiwi", "b", "plum");
        try (Relay network = new Relay(redis);
                Client client = new Client(new Connection(network.connect(SHORT)))) {
            network.holdReplies();
            assertThatThrownBy(() -> client.get("a"), "get(a), which has no reply in time")
                    .isInstanceOf(RedisConnectionException.class);

            network.releaseReplies();
            assertThatThrownBy(() -> client.get("b"), "get(b), after the late reply to a")
                    .isInstanceOf(RedisConnectionException.class);
        }
    }

    @Test
    @Stage(6)
    @DisplayName("Redis hangs up in the middle of a reply, at any byte, and that closes the connection")
    void aReplyCutOffAtAnyByteClosesTheConnection() {
        for (String whole : List.of("+OK\r\n", ":12\r\n", "$4\r\nkiwi\r\n", "*2\r\n:1\r\n:2\r\n")) {
            for (int length = 0; length < whole.length(); length++) {
                assertFailsAndCloses(ScriptedSocket.answering(redis, whole.substring(0, length))
                        .thenHangingUp());
            }
        }
    }

    static void assertFailsAndCloses(ScriptedSocket socket) {
        Connection connection = new Connection(socket);

        assertThatThrownBy(() -> connection.sendCommand(Protocol.encode(PING)), "sendCommand")
                .isInstanceOf(RedisConnectionException.class);

        assertClosedForGood(connection, socket);
    }

    static void assertClosedForGood(Connection connection, ScriptedSocket socket) {
        assertThat(socket.hasFailedARead())
                .as("whether it went on reading in a loop, or for bytes that never come")
                .isFalse();
        assertThat(socket.isClosed())
                .as("socket.isClosed(), after the exception")
                .isTrue();
        assertThatThrownBy(connection::receive, "a later receive(), with bytes in a buffer")
                .isInstanceOf(RedisConnectionException.class);
        assertThatThrownBy(() -> connection.send(Protocol.encode(PING)), "a later send()")
                .isInstanceOf(RedisConnectionException.class);
    }

    @Test
    void aCommandWhoseReplyIsLostIsNotSentAgain() {
        try (Relay network = new Relay(redis);
                Client client = new Client(new Connection(network.connect(SHORT)))) {
            network.holdReplies();
            assertThatThrownBy(() -> client.incr("counter")).isInstanceOf(RedisConnectionException.class);
            assertThat(Wait.until("the INCR", () -> redis.admin().get("counter"), Objects::nonNull))
                    .isEqualTo("1");
        }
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
    void aFailureNamesTheServerAndTheCause() {
        try (Relay network = new Relay(redis);
                Client client = new Client(new Connection(network.connect(SHORT)))) {
            network.holdReplies();

            assertThatThrownBy(client::ping).hasMessageContainingAll("127.0.0.1:" + network.port(), "timed out");
        }
    }

    @Test
    void aFailureToConnectNamesTheServerAndTheCause() {
        int nobodyListens = ThrowawayRedis.freePort();

        Throwable failure = catchThrowable(() -> new Client("127.0.0.1", nobodyListens));

        assertThat(failure)
                .hasMessageContainingAll(
                        "127.0.0.1:" + nobodyListens, failure.getCause().getMessage());
    }

    @Test
    void anErrorInAReadOrAWriteClosesTheConnectionAndGoesOnUnchanged() {
        Error error = new OutOfMemoryError("staged");
        Socket failsToRead = new TappedSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) {
                throw error;
            }
        };
        Socket failsToWrite = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) {
                throw error;
            }
        };
        for (Socket socket : List.of(failsToRead, failsToWrite)) {
            Client client = new Client(new Connection(redis.connect(socket, Wait.DEADLINE)));

            assertThatThrownBy(client::ping).isSameAs(error);
            assertThat(socket.isClosed()).isTrue();
        }
    }

    @Test
    void aTimeoutOfZeroIsRefusedBecauseItWouldMeanNoLimit() {
        assertThatThrownBy(() -> Connection.open(redis.host(), redis.port(), Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
