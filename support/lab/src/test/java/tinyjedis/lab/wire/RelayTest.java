package tinyjedis.lab.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

class RelayTest {
    private static final Duration DELAY = Duration.ofMillis(100);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void noReplyComesSoonerThanTheDelayAndAHangUpDoesNotOvertakeIt() throws IOException {
        try (Relay network = new Relay(redis, DELAY);
                Socket socket = network.connect()) {
            long start = System.nanoTime();
            socket.getOutputStream().write(utf8("QUIT\r\n"));

            assertThat(socket.getInputStream().readAllBytes()).isEqualTo(utf8("+OK\r\n"));
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(DELAY);
        }
    }

    /** The value comes in a thousand pieces. Delayed one after another, they would outlast the test's deadline. */
    @Test
    void piecesWaitSideBySideAndKeepTheirOrder() throws IOException {
        byte[] value = new byte[8_000_000];
        new Random(1).nextBytes(value);
        redis.admin().set(utf8("large"), value);
        try (Relay network = new Relay(redis, DELAY);
                Socket socket = network.connect()) {
            socket.getOutputStream().write(utf8("GET large\r\n"));

            socket.getInputStream().skipNBytes("$8000000\r\n".length());
            assertThat(socket.getInputStream().readNBytes(value.length)).isEqualTo(value);
        }
    }
}
