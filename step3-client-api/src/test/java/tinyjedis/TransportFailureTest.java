package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.Relay;

class TransportFailureTest {
    private static final Duration SHORT = Duration.ofMillis(200);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(6)
    void aLateReplyReachesNobody() {
        given("Key a holds kiwi and key b holds plum. The timeout is 200 ms, and the network holds up each reply.");
        redis.admin().mset("a", "kiwi", "b", "plum");
        try (Relay network = new Relay(redis);
                Client client = new Client(Connection.open(network.host(), network.port(), SHORT))) {
            network.holdReplies();
            claim("get(\"a\")", () -> client.get("a")).throwsA(RedisConnectionException.class);

            then("get(\"a\") has timed out, and its reply arrives after all.");
            network.releaseReplies();

            claim("get(\"b\")", () -> client.get("b")).throwsA(RedisConnectionException.class);
        }
    }

    @Test
    @Stage(6)
    void aReplyCutOffAtAnyByteClosesTheConnection() {
        for (String whole : List.of("+OK\r\n", ":12\r\n", "$4\r\nkiwi\r\n", "*2\r\n:1\r\n:2\r\n")) {
            for (int length = 0; length < whole.length(); length++) {
                assertClosesForGood(ScriptedSocket.answering(redis, whole.substring(0, length))
                        .thenHangingUp());
            }
        }
    }

    @Test
    @Stage(6)
    void anUnknownFirstByteClosesTheConnection() {
        assertClosesForGood(ScriptedSocket.answering(redis, "HTTP/1.1 400 Bad Request\r\n"));
        assertClosesForGood(ScriptedSocket.answering(redis, "*2\r\n?:1\r\n:2\r\n"));
    }

    private static void assertClosesForGood(Socket socket) {
        Connection connection = new Connection(socket);
        claim("sendCommand", () -> connection.sendCommand(Protocol.encode(PING)))
                .throwsA(RedisConnectionException.class);
        then("sendCommand has thrown, as it should.");
        claim("socket.isClosed()", socket::isClosed).gives(true);
        claim("a later receive(), whatever is still in a buffer", connection::receive)
                .throwsA(RedisConnectionException.class);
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
            assertThatThrownBy(client::ping).hasMessage("connection to 127.0.0.1:%d is closed", redis.port());
        }
    }

    @Test
    @Stage(6)
    void aFailedWriteClosesTheConnection() throws IOException {
        given("A socket on which a write throws an IOException.");
        Socket socket = redis.connect();
        Connection connection = new Connection(socket);
        socket.shutdownOutput();

        claim("sendCommand", () -> connection.sendCommand(Protocol.encode(PING)))
                .throwsA(RedisConnectionException.class);
        claim("socket.isClosed()", socket::isClosed).gives(true);
    }

    @Test
    @Stage(6)
    void aFailureToConnectIsAConnectionFailureToo() {
        given("A port on which nothing listens.");
        claim("Connection.open", () -> Connection.open(redis.host(), ThrowawayRedis.freePort(), Wait.DEADLINE))
                .throwsA(RedisConnectionException.class);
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
        Throwable failure = catchThrowable(() -> new Client("127.0.0.1", port));
        assertThat(failure)
                .hasCauseInstanceOf(ConnectException.class)
                .hasMessage(
                        "cannot connect to 127.0.0.1:%d: %s",
                        port, failure.getCause().getMessage());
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
