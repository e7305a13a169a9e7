package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.PausingSocket;

/** Whatever Alice sends, the next borrower gets none of her replies, nor her database or her transaction. */
class NextBorrowerTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "multi",
                "QUIT",
                "SUBSCRIBE news sport",
                "UNSUBSCRIBE news sport",
                "MONITOR",
                "EVAL error(ARGV[1]) 0 one\r\n+two" // a script may do anything
            })
    void bobGetsHisOwnValue(String command) {
        redis.admin().set("bob", "plum");
        String[] words = command.split(" ", -1);
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            try (Client alice = pool.getClient()) {
                alice.call(words[0], Arrays.copyOfRange(words, 1, words.length));
            } catch (RedisException | IllegalArgumentException e) {
                // Her command may fail or be refused. This test is about Bob.
            }

            try (Client bob = pool.getClient()) {
                assertThat(bob.get("bob")).isEqualTo("plum");
                assertThat(bob.ping()).isEqualTo("PONG");
            }
        }
    }

    @Test
    void aClientThatIsClosedDuringACommandDoesNotPassItsConnectionOn() {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        PausingSocket alicesSocket = new PausingSocket();
        Iterator<Socket> sockets = List.of(alicesSocket, new Socket()).iterator();
        Connector connector = () -> new Connection(redis.connect(sockets.next(), Wait.DEADLINE));
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            Background<String> task;
            try (Client alice = pool.getClient()) {
                task = Background.start(() -> alice.get("alice"));
                alicesSocket.awaitFirstWrite(); // Alice stops waiting for her task here, and closes her client
            }

            try (Client bob = pool.getClient()) {
                assertThat(bob.get("bob")).isEqualTo("plum");
            }
            alicesSocket.resume();
            assertThatThrownBy(task::result).isInstanceOf(RedisConnectionException.class);
        }
    }
}
