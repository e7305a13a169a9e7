package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.text;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.exceptions.JedisBusyException;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.TappedSocket;

/** Scripts on a server that refuses some commands for a time. Each caller gets the server's own answer. */
class RefusingServerTest {
    private static final Reply SEVEN = new Reply.Int(7);

    @Test
    void afterAFailedSaveAScriptMayReadAndMayNotWrite() {
        try (Redis probe = ThrowawayRedis.startBundled()) {
            probe.assumeVersion("7.0", "enable-protected-configs");
        }
        try (Redis redis = ThrowawayRedis.startBundled("--enable-protected-configs", "yes");
                MultiplexedClient client = new MultiplexedClient(() -> new Connection(redis.connect()));
                Pipeline pipeline = new Pipeline(new Connection(redis.connect()))) {
            assertScriptsRun(client, pipeline);
            redis.admin().configSet("dbfilename", "."); // no file can have that name
            redis.admin().bgsave();
            Wait.until(
                    "the save to fail",
                    () -> redis.info("rdb_last_bgsave_status").equals("err"));
            redis.admin().configSet("save", "3600 1");
            try {
                assertScriptsRun(client, pipeline);
                assertRefused("MISCONF", () -> client.call("EVAL", "redis.call('SET', 'a', 1)", "0"));
            } finally {
                redis.admin().configSet("save", ""); // or it refuses to stop
            }
        }
    }

    @Test
    void whileAnotherScriptRunsEveryCallerGetsBusy() {
        try (Redis redis = ThrowawayRedis.startBundled("--lua-time-limit", "10");
                MultiplexedClient client = new MultiplexedClient(() -> new Connection(redis.connect()));
                Pipeline pipeline = new Pipeline(new Connection(redis.connect()));
                Connection endless = new Connection(redis.connect())) {
            assertScriptsRun(client, pipeline);
            endless.send(Protocol.encode(utf8("EVAL"), utf8("while true do end"), utf8("0")));
            Wait.until("Redis to be busy", () -> isBusy(redis));
            try {
                Background.together(24, thread -> {
                    assertRefused("BUSY", () -> client.call("EVAL", "return 7", "0"));
                    assertRefused("BUSY", () -> client.get("alice"));
                    return thread;
                });
                for (int i = 0; i < 2; i++) {
                    assertThat(syncScriptsAndGet(pipeline))
                            .hasSize(3)
                            .allMatch(reply -> reply.toString().contains("BUSY"));
                }
            } finally {
                redis.admin().scriptKill();
            }
            endless.receive();

            assertScriptsRun(client, pipeline);
        }
    }

    @Test
    void beforeTheLoginAScriptGetsNoauth() {
        try (Redis redis = ThrowawayRedis.startBundled("--requirepass", "secret")) {
            Connector connector = () -> new Connection(redis.connect(asIfToValkey(), Wait.DEADLINE));
            try (RedisClientPool pool = new RedisClientPool(connector, 1, Wait.DEADLINE);
                    Client client = pool.getClient();
                    MultiplexedClient shared = new MultiplexedClient(connector)) {
                assertRefused("NOAUTH", () -> shared.call("EVAL", "return 7", "0"));
                assertRefused("NOAUTH", () -> client.call("EVAL", "return 7", "0"));

                assertThat(client.call("AUTH", "secret").asText()).isEqualTo("OK");
                assertThat(client.call("EVAL", "return 7", "0")).isEqualTo(SEVEN);
            }
        }
    }

    /** Before the login, Valkey answers an unknown command as Redis answers PING. */
    private static Socket asIfToValkey() {
        return new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                wire.write(utf8(text(bytes).replaceAll("\\$\\d+\r\nTINYJEDIS-FENCE-.*", "\\$4\r\nPING")));
            }
        };
    }

    @Test
    void behindAProxyThatHangsUpOnAnEchoAPoolStillRunsScripts() {
        Redis redis = ThrowawayRedis.forTest();
        Connector connector = () -> new Connection(redis.connect(asIfToTwemproxy(), Wait.DEADLINE));
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Wait.DEADLINE)) {
            try (Client client = pool.getClient()) {
                assertThatThrownBy(() -> client.call("EVAL", "error('kiwi')", "1", "key"))
                        .isInstanceOf(RedisConnectionException.class)
                        .hasMessageContaining("kiwi");
            }
            try (Client client = pool.getClient()) {
                assertThat(client.call("EVAL", "return 7", "1", "key")).isEqualTo(SEVEN);
            }
        }
    }

    /** twemproxy hangs up on each echo that the library could send first. */
    private static Socket asIfToTwemproxy() {
        return new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                if (text(bytes).contains("ECHO") || text(bytes).contains("TINYJEDIS-FENCE")) {
                    shutdownOutput(); // Redis then closes the connection
                } else {
                    wire.write(bytes);
                }
            }
        };
    }

    private static boolean isBusy(Redis redis) {
        try {
            redis.admin().ping();
            return false;
        } catch (JedisBusyException e) {
            return true;
        }
    }

    private static void assertScriptsRun(MultiplexedClient client, Pipeline pipeline) {
        assertThat(client.call("EVAL", "return 7", "0")).isEqualTo(SEVEN);
        assertThat(syncScriptsAndGet(pipeline)).containsExactly(SEVEN, new Reply.Nil(), SEVEN);
    }

    private static List<Reply> syncScriptsAndGet(Pipeline pipeline) {
        pipeline.call("EVAL", "return 7", "0");
        pipeline.get("alice");
        pipeline.call("EVAL", "return 7", "0");
        return pipeline.sync();
    }

    private static void assertRefused(String code, ThrowingCallable command) {
        assertThatThrownBy(command).isInstanceOf(RedisErrorException.class).hasMessageStartingWith(code);
    }
}
