package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.net.Socket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

class ClientTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(redis.host(), redis.port());

    @Test
    @Stage(5)
    void eachMethodReturnsAJavaValue() {
        assertThat(client.ping()).as("ping").isEqualTo("PONG");
        assertThat(client.set("ant", "3000000000")).as("set").isEqualTo("OK");
        assertThat(client.get("ant")).as("get").isEqualTo("3000000000");
        assertThat(client.incr("ant")).as("incr").isEqualTo(3_000_000_001L);
        assertThat(client.del("nobody", "ant")).as("del").isEqualTo(1);
    }

    @Test
    @Stage(5)
    void aMissingKeyIsNull() {
        assertThat(client.get("nobody")).as("get(String)").isNull();
        assertThat(client.get(utf8("nobody"))).as("get(byte[])").isNull();
    }

    @Test
    @Stage(5)
    void callSendsAnyCommand() {
        assertThat(client.call("RPUSH", "list", "a b", "c")).isEqualTo(new Reply.Int(2));
        assertThat(client.call(utf8("GET"), utf8("nobody"))).isEqualTo(new Reply.Nil());
    }

    @Test
    void textIsStoredAsUtf8() {
        client.set("monkey", "猴子");

        assertThat(client.call("STRLEN", "monkey").asLong()).isEqualTo(6);
        assertThat(client.get("monkey")).isEqualTo("猴子");
    }

    @Test
    @Stage(5)
    void all256ByteValuesComeBackExactly() {
        byte[] all = new byte[256];
        for (int i = 0; i < all.length; i++) {
            all[i] = (byte) i;
        }

        client.set(all, all);

        assertThat(redis.admin().get(all)).as("what Redis holds").isEqualTo(all);
        assertThat(client.get(all)).as("get").isEqualTo(all);
        assertThat(client.call(utf8("GET"), all).asBytes()).as("call").isEqualTo(all);
    }

    @Test
    @Stage(5)
    void anErrorReplyThrowsAndLeavesTheConnectionUsable() {
        redis.admin().rpush("list", "a");

        assertThatThrownBy(() -> client.get("list"), "get").isInstanceOf(RedisErrorException.class);
        assertThatThrownBy(() -> client.incr("list"), "incr").isInstanceOf(RedisErrorException.class);
        assertThatThrownBy(() -> client.call("STRLEN", "list"), "call")
                .isInstanceOf(RedisErrorException.class)
                .hasMessageContaining("WRONGTYPE");

        assertThat(client.ping()).as("ping, after the errors").isEqualTo("PONG");
    }

    @Test
    @Stage(5)
    void closingTheClientClosesItsSocket() {
        Socket socket = redis.connect();

        new Client(new Connection(socket)).close();

        assertThat(socket.isClosed()).as("socket.isClosed()").isTrue();
    }
}
