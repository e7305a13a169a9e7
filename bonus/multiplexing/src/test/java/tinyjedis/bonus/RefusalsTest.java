package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.net.Socket;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.Connection;
import tinyjedis.RedisConnectionException;
import tinyjedis.Reply;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** What would go wrong silently, and so throws. */
class RefusalsTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @ParameterizedTest
    @ValueSource(
            strings = {"BLPOP jobs 0", "BZMOVE a b MIN 0", "multi", "SELECT 1", "SUBSCRIBE news", "CLIENT REPLY SKIP"})
    void aCommandThatCannotBeSharedIsRefusedAndDisturbsNobody(String command) {
        redis.admin().set("bob", "plum");
        String[] words = command.split(" ", -1);
        try (MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            assertThatThrownBy(() -> client.call(words[0], Arrays.copyOfRange(words, 1, words.length)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(words[0]);

            assertThat(client.get("bob")).isEqualTo("plum");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"UNSUBSCRIBE news sport", "SUBSCRIBE news sport", "MONITOR", "EVAL error(ARGV[1]) 0 a\r\n+b"})
    void noCommandShiftsThePipelinesLaterReplies(String command) {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        String[] words = command.split(" ", -1);
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port())) {
            try {
                pipeline.call(words[0], Arrays.copyOfRange(words, 1, words.length));
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining(words[0]);
            }
            pipeline.get("alice");
            pipeline.get("bob");

            assertThat(pipeline.sync())
                    .endsWith(new Reply.BulkString(utf8("kiwi")), new Reply.BulkString(utf8("plum")));
        }
    }

    @Test
    void aPipelineDoesNotRefuseATransaction() {
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port())) {
            pipeline.call("MULTI");
            pipeline.call("INCR", "counter");
            pipeline.call("EXEC");

            assertThat(pipeline.sync().get(2).asList()).containsExactly(new Reply.Int(1));
        }
    }

    @Test
    void aPipelineThatIsClosedWithoutSyncClosesAndSaysHowManyCommandsItHeld() {
        Socket socket = redis.connect();
        Pipeline pipeline = new Pipeline(new Connection(socket));
        pipeline.set("alice", "kiwi");
        pipeline.set("bob", "plum");

        assertThatThrownBy(pipeline::close)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("2");
        assertThat(socket.isClosed()).isTrue();
    }

    @Test
    void aSyncThatHasFailedFailsAgain() {
        Pipeline pipeline = new Pipeline(redis.host(), redis.port());
        pipeline.call("CLIENT", "ID");
        redis.kill(pipeline.sync().get(0).asLong());
        pipeline.set("alice", "kiwi");

        assertThatThrownBy(pipeline::sync).isInstanceOf(RedisConnectionException.class);
        assertThatThrownBy(pipeline::sync).isInstanceOf(RuntimeException.class);
    }
}
