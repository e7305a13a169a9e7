package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Peer;

/** The bundled Redis 7 leaves the line breaks in a script's error, so that one request seems to have many replies. */
class ScriptErrorTest {
    private static final String FAIL = "error('bad: ' .. ARGV[1])";
    private static final String RAISE = "error({err = ARGV[1]})";
    private static final String UNKNOWN_SHA = "0".repeat(40);
    private static final String BUSY = "BUSY Redis is busy running a script.";

    /** Longer than the input buffer, so that the client sees the false refusal before it sees the echo. */
    private static final String FALSE_REFUSAL = "\r\n-" + BUSY + "\r\n+" + "x".repeat(20_000);

    private static final Reply KIWI = new Reply.BulkString(utf8("kiwi"));

    /** What a user might type: lines that imitate replies, or announce bytes and items that never come. */
    static final List<String> TEXTS = List.of(
            "one\r\n-two",
            "one\r\n+PONG\r\n+PONG\r\n+two",
            "one\r\n$36\r\ntwo",
            "one\r\n$100000\r\ntwo",
            "one\r\n*1000\r\n+two",
            "one\r\n\r\ntwo",
            "one" + FALSE_REFUSAL,
            "one\r\n-NOPERM no permissions\r\n-ERR unknown command\r\n+two");

    /** Each leaves another echo to use. */
    static final List<String> FORBIDDEN = List.of("", "echo", "echo ping", "echo ping eval");

    @AutoClose
    private static final Redis redis = ThrowawayRedis.startBundled();

    @BeforeEach
    void reset() {
        if (redis.isAtLeast("6.0")) {
            redis.admin().aclSetUser("default", "+@all");
        }
        redis.admin().set("alice", "kiwi");
    }

    @Test
    void theServerReallyBreaksItsErrorInTwo() {
        assumeBrokenErrors();
        try (Connection raw = connect()) {
            raw.send(Protocol.encode(utf8("EVAL"), utf8(FAIL), utf8("0"), utf8("one\r\n-two")));

            assertThat(raw.receive().toString()).endsWith("bad: one]");
            assertThat(raw.receive().toString()).contains("two script: ");
        }
    }

    @ParameterizedTest
    @FieldSource("TEXTS")
    void aLoneClientGetsTheWholeErrorAndGoesOn(String text) {
        try (Client client = new Client(connect())) {
            assertThatThrownBy(() -> client.call("EVAL", FAIL, "0", text))
                    .isInstanceOf(RedisErrorException.class)
                    .hasMessageContaining(onOneLine(text));
            assertThat(client.get("alice")).isEqualTo("kiwi");
        }
    }

    @ParameterizedTest
    @FieldSource("TEXTS")
    void theNextBorrowerGetsTheirOwnReply(String text) {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            try (Client bob = pool.getClient()) {
                assertThatThrownBy(() -> bob.call("EVAL", FAIL, "0", text)).isInstanceOf(RedisErrorException.class);
            }
            try (Client alice = pool.getClient()) {
                assertThat(alice.get("alice")).isEqualTo("kiwi");
            }
        }
    }

    @ParameterizedTest
    @FieldSource("TEXTS")
    void inAPipelineEveryReplyKeepsItsPosition(String text) {
        try (Pipeline pipeline = new Pipeline(connect())) {
            assertKeepsPositions(pipeline, text);
            assertKeepsPositions(pipeline, text);
        }
    }

    private static void assertKeepsPositions(Pipeline pipeline, String text) {
        pipeline.call("EVALSHA", load(FAIL), "0", text);
        pipeline.get("alice");
        pipeline.call("EVALSHA", load("return 7"), "0");

        assertThat(pipeline.sync())
                .satisfiesExactly(
                        error -> assertThat(error.toString()).contains("SimpleError", onOneLine(text)),
                        value -> assertThat(value).isEqualTo(KIWI),
                        seven -> assertThat(seven).isEqualTo(new Reply.Int(7)));
    }

    @ParameterizedTest
    @FieldSource("FORBIDDEN")
    void onABusyMultiplexerNoScriptsErrorReachesOrFailsAnotherCaller(String forbidden) {
        forbid(forbidden);
        String fail = load(FAIL);
        String succeed = load("return ARGV[1]");
        try (MultiplexedClient client = new MultiplexedClient(ScriptErrorTest::connect)) {
            Background.together(16, thread -> {
                for (String text : TEXTS) {
                    String own = text + " of thread " + thread + ".";
                    assertThatThrownBy(() -> client.call("EVALSHA", fail, "0", own))
                            .isInstanceOf(RedisErrorException.class)
                            .hasMessageContaining(onOneLine(own));
                    assertThatThrownBy(() -> client.call("EVALSHA", UNKNOWN_SHA, "0"))
                            .hasMessage("NOSCRIPT No matching script. Please use EVAL.");
                    assertThat(client.call("EVALSHA", succeed, "0", own).asText())
                            .isEqualTo(own);
                    client.set("key" + thread, own);
                    assertThat(client.get("key" + thread)).isEqualTo(own);
                }
                return thread;
            });
        }
    }

    /** A script can choose even the first line, so these bytes begin exactly as those of a busy server. */
    @Test
    void anErrorThatImitatesABusyServerShiftsNoReply() {
        assumeBrokenErrors();
        String text = BUSY + FALSE_REFUSAL;
        try (MultiplexedClient client = new MultiplexedClient(ScriptErrorTest::connect)) {
            assertThatThrownBy(() -> client.call("EVAL", RAISE, "0", text))
                    .isInstanceOf(RedisErrorException.class)
                    .hasMessageStartingWith(onOneLine(text));
            assertThat(client.get("alice")).isEqualTo("kiwi");
        }
    }

    /** The first script is split as it runs, and the second as it is compiled. */
    @ParameterizedTest
    @ValueSource(strings = {RAISE, "return 1 'one\\r\\n-NOPERM two\\r\\n+three'"})
    void aSplitErrorWhoseEchoIsReallyRefusedFailsLoudly(String script) {
        assumeBrokenErrors();
        try (Pipeline pipeline = new Pipeline(connect())) {
            assertKeepsPositions(pipeline, "one line");
            forbid("echo");

            pipeline.call("EVAL", script, "0", BUSY + FALSE_REFUSAL);
            pipeline.get("alice");

            assertThatThrownBy(pipeline::sync)
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageContaining("the echo was refused");
        }
    }

    /** Redis would queue a second echo, and EXEC's reply would have an item too many. */
    @Test
    void anImitatedRefusalAddsNothingToAnOpenTransaction() {
        assumeBrokenErrors();
        try (Pipeline pipeline = new Pipeline(connect())) {
            pipeline.call("EVAL", FAIL, "0", "one" + FALSE_REFUSAL);
            pipeline.call("MULTI");

            assertThatThrownBy(pipeline::sync).hasMessageContaining("cannot tell where a script's error ends");
        }
    }

    @Test
    void anErrorOfMoreThanAMebibyteFailsLoudly() {
        assumeBrokenErrors();
        try (Client client = new Client(connect())) {
            assertThatThrownBy(() -> client.call("EVAL", FAIL, "0", "+line\r\n".repeat(200_000)))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageContaining("no end within 1048576 bytes");
        }
    }

    @ParameterizedTest
    @FieldSource("FORBIDDEN")
    void aUserWithFewPermissionsIsProtectedToo(String forbidden) {
        forbid(forbidden);
        for (String text : TEXTS) {
            try (Client client = new Client(connect());
                    Pipeline pipeline = new Pipeline(connect())) {
                assertThatThrownBy(() -> client.call("EVALSHA", load(FAIL), "0", text))
                        .hasMessageContaining(onOneLine(text));
                assertThatThrownBy(() -> client.call("EVALSHA", UNKNOWN_SHA, "0"))
                        .hasMessageEndingWith("use EVAL.");
                assertThat(client.get("alice")).isEqualTo("kiwi");

                assertKeepsPositions(pipeline, text);
                assertKeepsPositions(pipeline, text);
            }
        }
    }

    @Test
    void everyCommandThatRunsOrLoadsAScriptIsCovered() {
        redis.assumeVersion("7.0", "functions");
        String sha = load(FAIL);
        redis.admin().functionLoadReplace("""
                #!lua name=failing
                redis.register_function{function_name='fail', flags={'no-writes'},
                    callback=function(keys, args) error(args[1]) end}""");
        String text = "one\r\n-two";
        String doesNotCompile = "return 1 'one\\r\\n-two'";
        List<Function<Client, Reply>> commands = List.of(
                client -> client.call("eval_ro", FAIL, "0", text),
                client -> client.call("EVALSHA", sha, "0", text),
                client -> client.call("EVALSHA_RO", sha, "0", text),
                client -> client.call("FCALL", "fail", "0", text),
                client -> client.call("FCALL_RO", "fail", "0", text),
                client -> client.call("FUNCTION", "LOAD", "#!lua name=broken\n" + doesNotCompile),
                client -> client.call("FUNCTION", "LIST", text),
                client -> client.call("SCRIPT", "LOAD", doesNotCompile));

        try (Client client = new Client(connect())) {
            for (Function<Client, Reply> command : commands) {
                assertThatThrownBy(() -> command.apply(client)).hasMessageContaining("one  -two");
                assertThat(client.get("alice")).isEqualTo("kiwi");
            }
        }
    }

    /** The server replaces these line breaks itself, which is why a lone client needs no fence after a status. */
    @Test
    void aStatusOrAnErrorThatAScriptReturnsIsOneReply() {
        try (Client client = new Client(connect())) {
            assertThat(client.call("EVAL", "return {ok=ARGV[1]}", "0", "one\r\n+two"))
                    .isEqualTo(new Reply.SimpleString("one  +two"));
            assertThat(client.call("EVAL", "return {{err=ARGV[1]}}", "0", "one\r\n+two")
                            .asList())
                    .containsExactly(new Reply.SimpleError("one  +two"));
            assertThat(client.get("alice")).isEqualTo("kiwi");
        }
    }

    /** The second text leaves the count of items right: its false array swallows the true reply to the GET. */
    @ParameterizedTest
    @ValueSource(strings = {"one\r\n-two", "one\r\n*2\r\n+two", "one\r\n$100000\r\ntwo"})
    void aTransactionWhoseItemsAreSpoiledFailsLoudly(String text) {
        assumeBrokenErrors();
        Duration timeout = Duration.ofMillis(500); // a false length is noticed only when its bytes do not come
        try (Client client = new Client(new Connection(redis.connect(timeout)));
                Pipeline pipeline = new Pipeline(new Connection(redis.connect(timeout)))) {
            client.call("MULTI");
            client.call("EVAL", FAIL, "0", text);
            client.call("GET", "alice");
            assertThatThrownBy(() -> client.call("EXEC")).isInstanceOf(RedisConnectionException.class);
            assertThatThrownBy(client::ping).hasMessageEndingWith("is closed");

            collectTransaction(pipeline, text);
            assertThatThrownBy(pipeline::sync).isInstanceOf(RedisConnectionException.class);
        }
    }

    @Test
    void anOrdinaryErrorOfAScriptStaysAnItemOfItsTransaction() {
        try (Client client = new Client(connect());
                Pipeline pipeline = new Pipeline(connect())) {
            client.call("MULTI");
            client.call("EVAL", FAIL, "0", "one line");
            client.call("GET", "alice");
            Reply items = client.call("EXEC");
            assertThat(items.asList()).hasExactlyElementsOfTypes(Reply.SimpleError.class, Reply.BulkString.class);
            assertThat(client.get("alice")).isEqualTo("kiwi");

            collectTransaction(pipeline, "one line");
            pipeline.get("alice");
            assertThat(pipeline.sync()).hasSize(5).endsWith(items, KIWI);
        }
    }

    @Test
    void aScriptThatRunsAtOnceBecauseMultiWasRefusedSpoilsNothing() {
        forbid("multi");
        try (Client client = new Client(connect());
                Pipeline pipeline = new Pipeline(connect())) {
            assertThatThrownBy(() -> client.call("MULTI")).hasMessageStartingWith("NOPERM");
            assertThatThrownBy(() -> client.call("EVAL", FAIL, "0", "one\r\n-two"))
                    .hasMessageContaining("one  -two");
            assertThat(client.get("alice")).isEqualTo("kiwi");

            collectTransaction(pipeline, "one\r\n-two");
            assertThatThrownBy(pipeline::sync).hasMessageContaining("MULTI was refused");
        }
    }

    @Test
    void aLoneClientGoesOnWhenItMayRunNothing() {
        redis.assumeVersion("6.0", "ACL");
        redis.admin().aclSetUser("nobody", "on", "nopass", "-@all");
        try (Client client = new Client(connect())) {
            client.call("AUTH", "nobody", "any");
            assertThatThrownBy(() -> client.call("EVAL", "return 1", "0")).hasMessageStartingWith("NOPERM");
            client.call("AUTH", "default", "any");
            assertThat(client.get("alice")).isEqualTo("kiwi");
        }
    }

    @Test
    void aServerThatHangsUpAfterItsErrorIsQuoted() {
        try (Peer full = new Peer(peer -> {
                    peer.getOutputStream().write(utf8("-ERR max number of clients reached\r\n"));
                    peer.shutdownOutput();
                });
                Client client = new Client(full.host(), full.port())) {
            assertThatThrownBy(() -> client.call("EVAL", "return 1", "0"))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageEndingWith("max number of clients reached");
        }
    }

    private static void collectTransaction(Pipeline pipeline, String text) {
        pipeline.call("MULTI");
        pipeline.call("EVAL", FAIL, "0", text);
        pipeline.get("alice");
        pipeline.call("EXEC");
    }

    private static Connection connect() {
        return new Connection(redis.connect());
    }

    private static String onOneLine(String text) {
        return text.replace("\r\n", "  ");
    }

    private static void forbid(String commands) {
        for (String command : StringUtils.split(commands)) {
            redis.assumeVersion("6.0", "ACL");
            redis.admin().aclSetUser("default", "-" + command);
        }
    }

    private static String load(String script) {
        return redis.admin().scriptLoad(script);
    }

    private static void assumeBrokenErrors() {
        redis.assumeVersion("7.0", "The line break in a script's error");
    }
}
