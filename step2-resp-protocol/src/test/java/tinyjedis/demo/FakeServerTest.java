package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.INCR;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.Protocol.encode;
import static tinyjedis.lab.Bytes.utf8;

import org.junit.jupiter.api.Test;

class FakeServerTest {
    @Test
    void theRealJedisSendsTheBytesThatWeEncode() throws Exception {
        assertThat(FakeServer.capture(jedis -> jedis.set("monkey", "2019")))
                .isEqualTo(encode(SET, utf8("monkey"), utf8("2019")));
        assertThat(FakeServer.capture(jedis -> jedis.get("monkey"))).isEqualTo(encode(GET, utf8("monkey")));
    }

    @Test
    void itCapturesACommandWithAnyTypeOfReplyAndOfAnySize() throws Exception {
        String large = "x".repeat(10_000_000);

        assertThat(FakeServer.capture(jedis -> jedis.incr("monkey"))).isEqualTo(encode(INCR, utf8("monkey")));
        assertThat(FakeServer.capture(jedis -> jedis.keys("*"))).isEqualTo(encode(utf8("KEYS"), utf8("*")));
        assertThat(FakeServer.capture(jedis -> jedis.get(large))).isEqualTo(encode(GET, utf8(large)));
        assertThat(FakeServer.capture(jedis -> "no command")).isEmpty();
    }
}
