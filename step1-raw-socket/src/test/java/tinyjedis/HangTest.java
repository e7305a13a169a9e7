package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.text;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

class HangTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\n"})
    void redisWaitsForTheLineEndAndThenAnswers(String lineEnd) throws IOException {
        Socket socket = redis.connect();
        try (Connection connection = new Connection(socket)) {
            Background<byte[]> sender = Background.start(() -> connection.sendCommand(utf8("set ant 123456")));
            sender.awaitSocketRead();
            redis.awaitClient("qbuf=14");
            assertThat(redis.admin().get("ant")).isNull();

            socket.getOutputStream().write(utf8(lineEnd));

            assertThat(text(sender.result())).isEqualTo("+OK\r\n");
            assertThat(redis.admin().get("ant")).isEqualTo("123456");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"set ant 123456", "set ant 123456\r", "*1\r\n$4\r\nPING"})
    void onlyOurDeadlineEndsTheWaitForAnUnfinishedRequest(String request) throws IOException {
        assertThat(redis.admin().configGet("timeout")).containsEntry("timeout", "0");
        try (Connection connection = new Connection(redis.connect(Duration.ofMillis(200)))) {
            assertThatThrownBy(() -> connection.sendCommand(utf8(request))).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aLineBreakInAValueStartsAnotherCommand() throws IOException {
        try (Connection connection = new Connection(redis.connect())) {
            connection.sendCommand(utf8("set poem roses\r\nset ant intruder\r\n"));
        }
        assertThat(redis.admin().mget("poem", "ant")).containsExactly("roses", "intruder");
    }
}
