package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tinyjedis.lab.Bytes.utf8;

import java.lang.reflect.Field;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;

/** The promises of Client, for each of its methods. */
class ClientEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(redis.host(), redis.port());

    @Test
    @Stage(5)
    @DisplayName("any text is stored as UTF-8 and comes back exactly, whatever the default charset is")
    void anyTextIsStoredAsUtf8AndComesBackExactly() {
        for (String text : List.of("", " roses\r\nviolets ", "猴子", "🐒", "x".repeat(100_000))) {
            client.set(text, text);
            assertThat(redis.admin().get(utf8(text)))
                    .as("what Redis holds under the UTF-8 key, after set(text, text)")
                    .isEqualTo(utf8(text));
            assertThat(client.get(text)).as("get").isEqualTo(text);
            assertThat(client.call("GET", text)).as("call").isEqualTo(new Reply.BulkString(utf8(text)));
            assertThat(client.del(text)).as("del").isEqualTo(1);

            client.incr(text);
            assertThat(redis.admin().get(utf8(text)))
                    .as("what Redis holds under the UTF-8 key, after incr(text)")
                    .isEqualTo(utf8("1"));
        }
    }

    @Test
    @Stage(5)
    void setPingAndDelThrowAnErrorReplyToo() {
        String refusal = "-NOAUTH Authentication required.\r\n";
        try (Client refused = new Client(new Connection(ScriptedSocket.answering(redis, refusal.repeat(3))))) {
            assertThatThrownBy(() -> refused.set("ant", "1"), "set").isInstanceOf(RedisErrorException.class);
            assertThatThrownBy(refused::ping, "ping").isInstanceOf(RedisErrorException.class);
            assertThatThrownBy(() -> refused.del("ant"), "del").isInstanceOf(RedisErrorException.class);
        }
    }

    @Test
    @Stage(5)
    void anErrorInsideAnArrayIsAnElement() {
        try (Client scripted = new Client(new Connection(ScriptedSocket.answering(redis, "*1\r\n-ERR no\r\n")))) {
            assertThat(scripted.call("EXEC")).isEqualTo(new Reply.Array(List.of(new Reply.SimpleError("ERR no"))));
        }
    }

    @Test
    @Stage(5)
    void oneConnectionCarriesEveryCommand() {
        Reply first = client.call("CLIENT", "ID");

        assertThat(client.call("CLIENT", "ID"))
                .as("Redis's number for the connection, asked a second time")
                .isEqualTo(first);
    }

    /** To wait for the timeout would take two seconds, so this looks for the socket among the client's fields. */
    @Test
    @Stage(6)
    @DisplayName("a Client that is made from a host and a port has a timeout of 2 seconds")
    void theDefaultTimeoutIsTwoSeconds() throws Exception {
        client.ping();
        Optional<Socket> socket = socketIn(client, new ArrayList<>());

        assumeTrue(socket.isPresent(), "a design may keep its socket where this test cannot see it");
        assertThat(socket.get().getSoTimeout()).as("socket.getSoTimeout()").isEqualTo(2000);
    }

    private static Optional<Socket> socketIn(Object owner, List<Object> seen) throws IllegalAccessException {
        if (owner instanceof Socket socket) {
            return Optional.of(socket);
        }
        if (owner == null || !owner.getClass().getName().startsWith("tinyjedis.") || seen.contains(owner)) {
            return Optional.empty();
        }
        seen.add(owner);
        for (Field field : owner.getClass().getDeclaredFields()) {
            Optional<Socket> socket = socketIn(FieldUtils.readField(field, owner, true), seen);
            if (socket.isPresent()) {
                return socket;
            }
        }
        return Optional.empty();
    }
}
