package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Words;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;

class ClientTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(redis.host(), redis.port());

    @Test
    @Stage(5)
    void eachMethodReturnsAJavaValue() {
        given("A client on an empty Redis.");
        claim("ping()", client::ping).gives("PONG");
        claim("set(\"ant\", \"3000000000\")", () -> client.set("ant", "3000000000"))
                .gives("OK");
        then("set(\"ant\", \"3000000000\") has returned OK.");
        claim("get(\"ant\")", () -> client.get("ant")).gives("3000000000");
        claim("incr(\"ant\")", () -> client.incr("ant")).gives(3_000_000_001L);
        claim("del(\"nobody\", \"ant\")", () -> client.del("nobody", "ant")).gives(1L);
    }

    @Test
    @Stage(5)
    void aMissingKeyIsNull() {
        given("An empty Redis, which answers a GET with $-1\\r\\n.");
        claim("get(\"nobody\")", () -> client.get("nobody")).gives(null);
        claim("get(the bytes of nobody)", () -> client.get(utf8("nobody"))).gives(null);
    }

    @Test
    @Stage(5)
    void callSendsAnyCommand() {
        given("An empty Redis.");
        claim("call(\"RPUSH\", \"list\", \"a b\", \"c\")", () -> client.call("RPUSH", "list", "a b", "c"))
                .gives(new Reply.Int(2));
        claim("call(GET, nobody), in bytes", () -> client.call(utf8("GET"), utf8("nobody")))
                .gives(new Reply.Nil());
    }

    @Test
    @Stage(5)
    void anyTextIsStoredAsUtf8AndComesBackExactly() {
        for (String text : List.of("", " roses\r\nviolets ", "猴子", "🐒", "x".repeat(100_000))) {
            given("We set(text, text), where text is " + Words.of(text) + ". The tests run with Latin-1 as the"
                    + " default charset, as it is not UTF-8 on every machine.");
            client.set(text, text);
            claim(
                            "what Redis holds under the text's UTF-8 bytes",
                            () -> redis.admin().get(utf8(text)))
                    .gives(utf8(text));
            claim("get(text)", () -> client.get(text)).gives(text);
            claim("call(\"GET\", text)", () -> client.call("GET", text)).gives(new Reply.BulkString(utf8(text)));
            claim("del(text)", () -> client.del(text)).gives(1L);
            client.incr(text);
            claim("whether incr(text) made that key", () -> redis.admin().exists(utf8(text)))
                    .gives(true);
        }
    }

    @Test
    @Stage(5)
    void all256ByteValuesComeBackExactly() {
        byte[] all = new byte[256];
        for (int i = 0; i < all.length; i++) {
            all[i] = (byte) i;
        }
        given("We set(bytes, bytes), with every byte from \\x00 to \\xff.");
        client.set(all, all);
        claim("what Redis holds", () -> redis.admin().get(all)).gives(all);
        claim("get(bytes)", () -> client.get(all)).gives(all);
        claim("call(GET, bytes)", () -> client.call(utf8("GET"), all).asBytes()).gives(all);
    }

    @Test
    @Stage(5)
    void anErrorReplyThrowsAndLeavesTheConnectionUsable() {
        given("The key \"list\" holds a list, so Redis answers these commands with -WRONGTYPE.");
        redis.admin().rpush("list", "a");
        claim("get(\"list\")", () -> client.get("list")).throwsA(RedisErrorException.class);
        claim("incr(\"list\")", () -> client.incr("list")).throwsA(RedisErrorException.class);
        RedisErrorException error = claim("call(\"STRLEN\", \"list\")", () -> client.call("STRLEN", "list"))
                .throwsA(RedisErrorException.class);
        claim("its message", error::getMessage).gives("Redis's own error", text -> ("" + text).contains("WRONGTYPE"));
        claim("ping() afterwards", client::ping).gives("PONG");
    }

    @Test
    @Stage(5)
    void setPingAndDelThrowAnErrorReplyToo() {
        String refusal = "-NOAUTH Authentication required.\r\n";
        try (Client refused = new Client(new Connection(ScriptedSocket.answering(redis, refusal.repeat(3))))) {
            claim("set(\"ant\", \"1\")", () -> refused.set("ant", "1")).throwsA(RedisErrorException.class);
            claim("ping()", refused::ping).throwsA(RedisErrorException.class);
            claim("del(\"ant\")", () -> refused.del("ant")).throwsA(RedisErrorException.class);
        }
    }

    @Test
    @Stage(5)
    void anErrorInsideAnArrayIsAnElement() {
        try (Client scripted = new Client(new Connection(ScriptedSocket.answering(redis, "*1\r\n-ERR no\r\n")))) {
            claim("call(\"EXEC\")", () -> scripted.call("EXEC"))
                    .gives(new Reply.Array(List.of(new Reply.SimpleError("ERR no"))));
        }
    }

    @Test
    @Stage(5)
    void oneConnectionCarriesEveryCommand() {
        given("We ask Redis twice for CLIENT ID, its number for the connection.");
        Reply id = client.call("CLIENT", "ID");
        claim("the second answer", () -> client.call("CLIENT", "ID")).gives(id);
    }

    @Test
    @Stage(5)
    void closingTheClientClosesItsSocket() {
        given("We make a Client from a Connection, and call the client's close().");
        Socket socket = redis.connect();
        new Client(new Connection(socket)).close();
        claim("socket.isClosed()", socket::isClosed).gives(true);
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
}
