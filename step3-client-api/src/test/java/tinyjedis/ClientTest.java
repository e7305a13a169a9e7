package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;

class ClientTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(redis.host(), redis.port());

    @Test
    void eachMethodReturnsAJavaValue() {
        assertThat(client.ping()).isEqualTo("PONG");
        assertThat(client.set("ant", "123456")).isEqualTo("OK");
        assertThat(client.get("ant")).isEqualTo("123456");
        assertThat(client.incr("ant")).isEqualTo(123457);
        assertThat(client.del("ant", "nobody")).isEqualTo(1);
        assertThat(client.get("ant")).isNull();
    }

    @Test
    void aLargeValueLeavesNothingBehind() {
        String value = "x".repeat(100_000);
        client.set("monkey", value);
        assertThat(client.get("monkey")).isEqualTo(value);
        assertThat(client.ping()).isEqualTo("PONG");
    }

    /** Maven runs the tests with Latin-1 as the default charset. */
    @ParameterizedTest
    @ValueSource(strings = {"", "猴子", "🐒", "roses\r\nviolets"})
    void anyTextIsStoredAsUtf8AndComesBackExactly(String text) {
        client.set(text, text);
        assertThat(redis.admin().get(utf8(text))).isEqualTo(utf8(text));
        assertThat(client.get(text)).isEqualTo(text);
        assertThat(client.call("GET", text).asText()).isEqualTo(text);
    }

    @Test
    void all256ByteValuesComeBackExactly() {
        byte[] all = new byte[256];
        for (int i = 0; i < all.length; i++) {
            all[i] = (byte) i;
        }
        client.set(all, all);
        assertThat(client.get(all)).isEqualTo(all);
    }

    @Test
    void anErrorReplyThrowsAndLeavesTheConnectionUsable() {
        client.set("monkey", "banana");
        assertThatThrownBy(() -> client.incr("monkey"))
                .isInstanceOf(RedisErrorException.class)
                .hasMessage("ERR value is not an integer or out of range");
        assertThat(client.ping()).isEqualTo("PONG");
    }

    @Test
    void anErrorInsideAnArrayIsAnElement() {
        client.call("MULTI");
        client.call("SET", "ant", "1");
        client.call("LPUSH", "ant", "2");
        client.call("GET", "ant");

        List<Reply> results = client.call("EXEC").asList();

        assertThat(results.get(0).asText()).isEqualTo("OK");
        assertThat(results.get(1)).isInstanceOf(Reply.SimpleError.class);
        assertThat(results.get(2).asText()).isEqualTo("1");
        assertThat(client.ping()).isEqualTo("PONG");
    }

    @Test
    void aNullIsRejectedBeforeAByteIsSent() {
        RecordingSocket socket = new RecordingSocket();
        try (Client recorded = new Client(new Connection(redis.connect(socket, Wait.DEADLINE)))) {
            assertThatThrownBy(() -> recorded.set("k", null)).hasMessage("a key, value or argument is null");
            assertThatThrownBy(() -> recorded.set(utf8("k"), null)).hasMessage("a key, value or argument is null");
            assertThat(socket.writes()).isEmpty();
            assertThat(recorded.get("k")).isNull();
        }
    }

    @Test
    void oneConnectionCarriesEveryCommandUntilTheClientIsClosed() {
        long id = client.call("CLIENT", "ID").asLong();
        long accepted = redis.connectionsReceived();
        for (int i = 0; i < 100; i++) {
            client.incr("ant");
        }
        assertThat(redis.connectionsReceived()).isEqualTo(accepted);

        client.close();

        redis.awaitGone(id);
    }
}
