package tinyjedis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.Protocol.Command.DEL;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.Protocol.encode;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.Bytes.visible;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

class ProtocolTest {
    @Test
    @Stage(1)
    void aCommandAloneIsAnArrayOfOne() {
        claim("encode(PING)", () -> encode(PING)).gives(utf8("*1\r\n$4\r\nPING\r\n"));
        claim("encode(GET)", () -> encode(GET)).gives(utf8("*1\r\n$3\r\nGET\r\n"));
    }

    @Test
    @Stage(1)
    void anyOtherCommandIsNamedInBytes() {
        claim("encode(the bytes of DBSIZE)", () -> encode(utf8("DBSIZE"))).gives(utf8("*1\r\n$6\r\nDBSIZE\r\n"));
    }

    @Test
    @Stage(2)
    void eachArgumentHasItsLengthInFront() {
        claim("encode(SET, monkey, 2019)", () -> encode(SET, utf8("monkey"), utf8("2019")))
                .gives(utf8("*3\r\n$3\r\nSET\r\n$6\r\nmonkey\r\n$4\r\n2019\r\n"));
        claim("encode(the bytes of TTL, ant)", () -> encode(utf8("TTL"), utf8("ant")))
                .gives(utf8("*2\r\n$3\r\nTTL\r\n$3\r\nant\r\n"));
    }

    @Test
    @Stage(2)
    void theCountMayHaveSeveralDigits() {
        byte[][] keys = new byte[11][];
        Arrays.fill(keys, utf8("k"));
        claim("encode(DEL, and the key k 11 times)", () -> encode(DEL, keys))
                .gives(utf8("*12\r\n$3\r\nDEL\r\n" + "$1\r\nk\r\n".repeat(11)));
    }

    @Test
    @Stage(2)
    void aRequestIsNotChangedByTheNext() {
        given("We keep what encode(GET, ant) returns, and then call encode(GET, bee).");
        byte[] first = encode(GET, utf8("ant"));
        encode(GET, utf8("bee"));
        claim("the first request", () -> first).gives(utf8("*2\r\n$3\r\nGET\r\n$3\r\nant\r\n"));
    }

    @Test
    @Stage(3)
    void anEmptyArgumentStillEndsWithCrlf() {
        claim("encode(GET, no bytes)", () -> encode(GET, utf8(""))).gives(utf8("*2\r\n$3\r\nGET\r\n$0\r\n\r\n"));
    }

    @Test
    @Stage(3)
    void lengthsCountBytesAndMayHaveSeveralDigits() {
        claim("encode(GET, 4 Chinese characters, which are 12 bytes)", () -> encode(GET, utf8("猴子猴子")))
                .gives(utf8("*2\r\n$3\r\nGET\r\n$12\r\n猴子猴子\r\n"));
    }

    @Test
    @Stage(3)
    void bytesThatAreNotTextPassUnchanged() {
        byte[] key = {(byte) 0xff, '\r', '\n', 0};
        claim("encode(GET, the 4 bytes " + visible(key) + ")", () -> encode(GET, key))
                .gives("*2\r\n$3\r\nGET\r\n$4\r\n\377\r\n\0\r\n".getBytes(ISO_8859_1));
    }

    @Test
    @Stage(3)
    void aValueMayBeLarge() {
        String value = "x".repeat(5_000_000);
        claim("encode(SET, k, 5,000,000 times x)", () -> encode(SET, utf8("k"), utf8(value)))
                .gives(utf8("*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$5000000\r\n" + value + "\r\n"));
    }

    @Test
    void redisStoresAnyBytesUnchanged() throws IOException {
        Redis redis = ThrowawayRedis.forTest();
        byte[] value = {(byte) 0xff, '\r', '\n', 0};
        try (Connection connection = new Connection(redis.connect())) {
            connection.sendCommand(encode(SET, utf8("monkey"), value));
        }
        assertThat(redis.admin().get(utf8("monkey"))).isEqualTo(value);
    }
}
