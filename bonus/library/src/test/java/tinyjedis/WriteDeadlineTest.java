package tinyjedis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.Tls;

/** These wait for a real timeout, because the timer is what they test. */
class WriteDeadlineTest {
    private static final Duration TIMEOUT = Duration.ofMillis(300);
    private static final byte[] LARGE = new byte[32 * 1024 * 1024];

    @Test
    void aWriteToAPeerThatNeverReadsEndsAtTheTimeout() throws Exception {
        PlatformSockets.assumeCloseEndsABlockedWrite();
        try (Peer deaf = new Peer(socket -> {});
                Client client = new Client(Connection.open(deaf.host(), deaf.port(), TIMEOUT))) {
            assertTimesOut(() -> client.set(utf8("key"), LARGE));
        }
    }

    @Test
    void soDoesAWriteOverTls(@TempDir Path folder) throws Exception {
        PlatformSockets.assumeCloseEndsABlockedWrite();
        Tls tls = new Tls(folder);
        try (Peer deaf = new Peer(tls.listen(), socket -> ((SSLSocket) socket).startHandshake());
                SSLSocket socket = (SSLSocket) tls.sockets().createSocket(deaf.host(), deaf.port())) {
            socket.startHandshake();
            socket.setSoTimeout((int) TIMEOUT.toMillis());
            Client client = new Client(new Connection(socket));
            assertTimesOut(() -> client.set(utf8("key"), LARGE));
        }
    }

    @Test
    void manySmallWritesToAPeerThatNeverReadsEndAtTheTimeout() {
        try (Peer deaf = new Peer(socket -> {});
                Connection connection = Connection.open(deaf.host(), deaf.port(), TIMEOUT)) {
            assertTimesOut(() -> IntStream.range(0, 100_000).forEach(i -> connection.send(new byte[1024])));
        }
    }

    @Test
    void aWriteThatEndsInTimeLeavesNoTimerAndNoSettingBehind() throws Exception {
        Redis redis = ThrowawayRedis.forTest();
        Socket socket = redis.connect(TIMEOUT);
        try (Client client = new Client(new Connection(socket))) {
            client.set(utf8("key"), new byte[100_000]);
            // Timers fire in order. If the write's timer were still set, it would fire before this one.
            new CompletableFuture<>()
                    .completeOnTimeout("later", TIMEOUT.toMillis(), MILLISECONDS)
                    .get(Wait.DEADLINE.toMillis(), MILLISECONDS);
            assertThat(socket.isClosed()).isFalse();
            assertThat(socket.getSoLinger()).isEqualTo(-1);
        }
    }

    @Test
    void aSocketWithoutATimeoutGetsNoDeadline() {
        try (Client client = new Client(new Connection(ThrowawayRedis.forTest().connect(Duration.ZERO)))) {
            assertThat(client.set(utf8("key"), new byte[10_000_000])).isEqualTo("OK");
        }
    }

    private static void assertTimesOut(Runnable write) {
        assertThatThrownBy(write::run)
                .isInstanceOf(RedisConnectionException.class)
                .hasMessageEndingWith("timed out (the timeout is 300 ms)")
                .hasRootCauseMessage("Write timed out");
    }
}
