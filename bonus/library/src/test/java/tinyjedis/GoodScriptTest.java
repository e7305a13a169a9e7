package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;

/** A script that succeeds gets its reply, and the guard against split errors leaves no trace in the error counts. */
class GoodScriptTest {
    private static final Reply SEVEN = new Reply.Int(7);

    @AutoClose
    private static final Redis redis = ThrowawayRedis.startBundled();

    private final RecordingSocket socket = new RecordingSocket();
    private final String sha = redis.admin().scriptLoad("return 7");

    @BeforeEach
    void reset() {
        redis.admin().configResetStat();
    }

    @Test
    void aLoneClientSendsNothingMore() {
        try (Client client = new Client(new Connection(redis.connect(socket, Wait.DEADLINE)))) {
            client.call("EVAL", "return 1", "0");
            client.call("EVAL", "return {{err = 'only a value'}}", "0");
            assertThatThrownBy(() -> client.call("INCR")).isInstanceOf(RedisErrorException.class);
            client.call("MULTI");
            client.call("EVAL", "return 1", "0");
            client.call("EXEC");
        }
        assertThat(socket.writes()).hasSize(6).noneMatch(write -> write.contains("TINYJEDIS"));
    }

    @Test
    void aPipelineTriesItsEchoOnceAndSendsItOnlyWithScripts() {
        try (Pipeline pipeline = new Pipeline(new Connection(redis.connect(socket, Wait.DEADLINE)))) {
            pipeline.get("alice");
            pipeline.sync();
            runScripts(pipeline, 1);
            runScripts(pipeline, 1);
        }
        assertThat(socket.writes())
                .satisfiesExactly(
                        get -> assertThat(get).doesNotContain("ECHO"),
                        trial -> assertThat(trial).contains("ECHO").doesNotContain(sha),
                        first -> assertThat(first).contains(sha, "ECHO"),
                        second -> assertThat(second).contains(sha, "ECHO"));
    }

    @Test
    void noneAddsToTheErrorCounts() {
        redis.assumeVersion("6.2", "The count of errors");
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port());
                Pipeline transaction = new Pipeline(redis.host(), redis.port());
                MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            runScripts(pipeline, 10_000);
            transaction.call("MULTI");
            transaction.call("EVALSHA", sha, "0");
            transaction.call("EXEC");
            assertThat(transaction.sync()).endsWith(new Reply.Array(List.of(SEVEN)));
            assertThat(client.call("EVALSHA", sha, "0")).isEqualTo(SEVEN);
        }
        assertThat(redis.info("total_error_replies")).isEqualTo("0");
    }

    @Test
    void norDoesOneBehindALoginInTheSameSync() {
        redis.assumeVersion("6.2", "The count of errors");
        try (Redis locked = ThrowawayRedis.startBundled("--requirepass", "secret");
                Pipeline pipeline = new Pipeline(locked.host(), locked.port())) {
            locked.admin().auth("secret");
            locked.admin().configResetStat();
            pipeline.call("AUTH", "secret");
            pipeline.call("EVAL", "return 7", "0");

            assertThat(pipeline.sync()).endsWith(SEVEN);
            assertThat(locked.info("total_error_replies")).isEqualTo("0");
        }
    }

    @ParameterizedTest
    @CsvSource({"+echo, 0", "+ping, 1", "+eval, 2"})
    void aUserWithFewPermissionsPaysOnlyForTheEchoesThatWereTried(String permission, String errors) {
        try (Pipeline pipeline = new Pipeline(connectAsUserWith(permission))) {
            runScripts(pipeline, 100);
            runScripts(pipeline, 100);
        }
        assertThat(redis.info("total_error_replies")).isEqualTo(errors);
    }

    @Test
    void whenTheEchoIsRefusedTheScriptGetsItsReplyAndTheNextUsesAnotherEcho() {
        try (Pipeline pipeline = new Pipeline(connectAsUserWith("+echo"))) {
            runScripts(pipeline, 1);
            redis.admin().aclSetUser("few", "-echo", "+ping");
            runScripts(pipeline, 100);

            redis.admin().configResetStat();
            runScripts(pipeline, 100);
        }
        assertThat(redis.info("total_error_replies")).isEqualTo("1");
    }

    private Connection connectAsUserWith(String permission) {
        redis.assumeVersion("6.2", "The count of errors");
        redis.admin().aclSetUser("few", "reset", "on", "nopass", "+evalsha", permission);
        Connection connection = new Connection(redis.connect());
        new Client(connection).call("AUTH", "few", "any");
        return connection;
    }

    private void runScripts(Pipeline pipeline, int count) {
        for (int i = 0; i < count; i++) {
            pipeline.call("EVALSHA", sha, "0");
        }
        assertThat(pipeline.sync()).hasSize(count).containsOnly(SEVEN);
    }
}
