package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tinyjedis.Protocol;

/** An answer to the lesson's "Your turn". */
class PredictedBytesTest {
    @Test
    void numbersTravelAsText() throws Exception {
        byte[] predicted = utf8("*4\r\n$6\r\nLRANGE\r\n$5\r\nfruit\r\n$1\r\n0\r\n$2\r\n-1\r\n");

        assertThat(FakeServer.capture(jedis -> jedis.lrange("fruit", 0, -1))).isEqualTo(predicted);
        assertThat(Protocol.encode(utf8("LRANGE"), utf8("fruit"), utf8("0"), utf8("-1")))
                .isEqualTo(predicted);
    }

    @Test
    void aLengthCountsBytes() throws Exception {
        byte[] predicted = utf8("*4\r\n$4\r\nHSET\r\n$4\r\nuser\r\n$4\r\nname\r\n$4\r\nZoë\r\n");

        assertThat(FakeServer.capture(jedis -> jedis.hset("user", "name", "Zoë")))
                .isEqualTo(predicted);
        assertThat(Protocol.encode(utf8("HSET"), utf8("user"), utf8("name"), utf8("Zoë")))
                .isEqualTo(predicted);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
