package tinyjedis;

import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.TappedSocket;
import tinyjedis.lab.wire.Tls;

/** Rare failures in opening, using and closing a socket. */
class SocketChoresTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void aNullHostIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Client(null, redis.port()))
                .withMessage("the host is null");
    }

    /** Without it, a pop with no time limit would never notice that the server's machine has died. */
    @Test
    void aSocketThatWeOpenHasKeepAlive() throws IOException {
        try (Socket socket = ManagedSocket.connect(redis.host(), redis.port(), Wait.DEADLINE)) {
            assertThat(socket.getKeepAlive()).isTrue();
        }
    }

    static Stream<Throwable> anything() {
        return Stream.of(
                new StackOverflowError(), new OutOfMemoryError(), new IllegalStateException(), new Throwable());
    }

    /** Closing fails too, as it may when the stack is full. */
    @ParameterizedTest
    @MethodSource("anything")
    void whateverIsThrownAfterAWriteTheConnectionCarriesNoOtherCommand(Throwable thrown) throws IOException {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        AtomicBoolean inTrouble = new AtomicBoolean(true);
        Socket troubled = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                wire.write(bytes);
                if (inTrouble.get()) {
                    throw asRuntimeException(thrown);
                }
            }

            @Override
            public synchronized void close() throws IOException {
                if (inTrouble.get()) {
                    throw new StackOverflowError();
                }
                super.close();
            }
        };
        try (Client client = new Client(new Connection(redis.connect(troubled, Wait.DEADLINE)))) {
            assertThat(catchThrowable(() -> client.get("alice"))).isNotNull();
            inTrouble.set(false);

            assertThatThrownBy(() -> client.get("bob")).isInstanceOf(RedisConnectionException.class);
        }
    }

    @Test
    void closingATlsConnectionAfterATimeoutDoesNotWaitForItsPeer(@TempDir Path folder) throws Exception {
        Tls tls = new Tls(folder);
        try (Peer silent = new Peer(tls.listen(), socket -> ((SSLSocket) socket).startHandshake());
                SSLSocket socket = (SSLSocket) tls.sockets().createSocket(silent.host(), silent.port())) {
            socket.startHandshake();
            socket.setSoTimeout(50);
            assertThatThrownBy(socket.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
            socket.setSoTimeout((int) Duration.ofHours(1).toMillis());

            assertThat(Background.start(() -> {
                                new Connection(socket).close();
                                return socket.isClosed();
                            })
                            .result())
                    .isTrue();
        }
    }

    @Test
    void aServerThatHangsUpInTheMiddleOfARequestIsQuoted() throws IOException {
        PlatformSockets.assumeUnreadBytesSurviveAReset();
        try (Redis strict = ThrowawayRedis.start("--proto-max-bulk-len", "1mb");
                Client client = new Client(new Connection(strict.connect()))) {
            assertThatThrownBy(() -> client.set(utf8("key"), new byte[12 * 1024 * 1024]))
                    .isInstanceOf(RedisException.class)
                    .hasMessageContaining("invalid bulk length");
        }
    }
}
