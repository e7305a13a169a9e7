package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.Protocol.encode;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.Bytes.visible;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

@Tag("exercise")
class ProtocolTest {
    @Test
    void aCommandAloneIsAnArrayOfOne() {
        assertThat(visible(encode(PING))).isEqualTo(visible("*1\r\n$4\r\nPING\r\n"));
    }

    @Test
    void eachArgumentHasItsLengthInFront() {
        assertThat(visible(encode(SET, utf8("monkey"), utf8("2019"))))
                .isEqualTo(visible("*3\r\n$3\r\nSET\r\n$6\r\nmonkey\r\n$4\r\n2019\r\n"));
    }

    @Test
    void anEmptyArgumentStillEndsWithCrlf() {
        assertThat(visible(encode(GET, utf8("")))).isEqualTo(visible("*2\r\n$3\r\nGET\r\n$0\r\n\r\n"));
    }

    @Test
    void lengthsCountBytesAndMayHaveSeveralDigits() {
        assertThat(visible(encode(GET, utf8("猴子猴子")))).isEqualTo(visible("*2\r\n$3\r\nGET\r\n$12\r\n猴子猴子\r\n"));
    }

    @Test
    void bytesThatAreNotTextReachRedisUnchanged() throws IOException {
        Redis redis = ThrowawayRedis.forTest();
        byte[] value = {(byte) 0xff, '\r', '\n', 0};
        try (Connection connection = new Connection(redis.connect())) {
            connection.sendCommand(encode(SET, utf8("monkey"), value));
        }
        assertThat(redis.admin().get(utf8("monkey"))).isEqualTo(value);
    }
}
