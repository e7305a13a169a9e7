package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.Connection;
import tinyjedis.RedisConnectionException;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

class MultiplexedClientTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final MultiplexedClient client = new MultiplexedClient(() -> new Connection(redis.connect()));

    @AfterEach
    void close() {
        client.close();
    }

    @Test
    void textAndBytesRoundTripAndAMissingKeyIsNull() {
        byte[] binary = {(byte) 0xff, '\r', '\n', 0};

        assertThat(client.set("猴子", "🐒")).isEqualTo("OK");
        assertThat(client.set(binary, binary)).isEqualTo("OK");

        assertThat(client.get("猴子")).isEqualTo("🐒");
        assertThat(client.get(binary)).isEqualTo(binary);
        assertThat(client.get("nobody")).isNull();
        assertThat(client.get(utf8("nobody"))).isNull();
    }

    @Test
    void sixtyFourThreadsGetTheirOwnRepliesOnOneConnection() {
        long before = redis.connectionsReceived();

        List<Boolean> allRight = Background.together(
                64,
                thread -> IntStream.range(0, 200)
                        .mapToObj(i -> thread + ":" + i)
                        .allMatch(token -> client.call("ECHO", token).asText().equals(token)));

        assertThat(allRight).containsOnly(true);
        assertThat(redis.connectionsReceived() - before).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "blpop list 0, blocking",
        "XREAD BLOCK 0 STREAMS s $, blocking",
        "Multi, stateful",
        "SELECT 1, stateful",
        "CLIENT SETNAME me, stateful",
        "SUBSCRIBE news, not supported"
    })
    void aCommandThatCannotBeSharedIsRefusedBeforeConnecting(String line, String reason) {
        String[] words = line.split(" ", -1);
        long before = redis.connectionsReceived();

        assertThatThrownBy(() -> client.call(words[0], Arrays.copyOfRange(words, 1, words.length)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
        assertThat(redis.connectionsReceived()).isEqualTo(before);
    }

    @Test
    void aFailureToConnectNamesItsCauseAndTheNextCallTriesAgain() {
        AtomicBoolean down = new AtomicBoolean(true);
        try (MultiplexedClient unreliable = new MultiplexedClient(() -> {
            if (down.getAndSet(false)) {
                throw new IOException("the network is down");
            }
            return new Connection(redis.connect());
        })) {
            assertThatThrownBy(() -> unreliable.call("INCR", "counter"))
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageContaining("the network is down");
            assertThat(unreliable.call("INCR", "counter").asLong()).isEqualTo(1);
        }
    }

    @Test
    void closingHangsUpAndRefusesLaterCalls() {
        long id = client.call("CLIENT", "ID").asLong();

        client.close();

        redis.awaitGone(id);
        assertThatThrownBy(() -> client.get("ant")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aConnectionMadeWhileClosingIsClosedToo() {
        Socket socket = redis.connect();
        AtomicReference<MultiplexedClient> closing = new AtomicReference<>();
        closing.set(new MultiplexedClient(() -> {
            closing.get().close();
            return new Connection(socket);
        }));

        assertThatThrownBy(() -> closing.get().get("ant")).hasMessage("this client is closed");
        assertThat(socket.isClosed()).isTrue();
    }
}
