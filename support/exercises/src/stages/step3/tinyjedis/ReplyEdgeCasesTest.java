package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.Protocol.Command.PING;
import static tinyjedis.ReplyReaderTest.array;
import static tinyjedis.ReplyReaderTest.assertReplies;
import static tinyjedis.ReplyReaderTest.bulk;
import static tinyjedis.ReplyReaderTest.integer;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.stages.ScriptedSocket.answering;

import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;

/** Replies that are right, but unusual in their bytes or their pieces. */
class ReplyEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void theSocketStaysOpenForTheNextReply() {
        Socket socket = answering(redis, "+OK\r\n", ":1\r\n");
        try (Connection connection = new Connection(socket)) {
            connection.sendCommand(Protocol.encode(PING));

            assertThat(socket.isClosed())
                    .as("socket.isClosed(). Closing a stream, as try-with-resources does, closes its socket")
                    .isFalse();
            assertThat(connection.sendCommand(Protocol.encode(PING))).isEqualTo(integer(1));
        }
    }

    @Test
    @Stage(1)
    @DisplayName("a line is UTF-8, because an error may quote a key or a command in any language")
    void aLineIsUtf8() {
        assertReplies(
                answering(redis, "-ERR unknown command '猴子'\r\n", "+Zoë\r\n"),
                new Reply.SimpleError("ERR unknown command '猴子'"),
                new Reply.SimpleString("Zoë"));
    }

    @Test
    @Stage(2)
    void aBulkStringMayHoldAnyBytes() {
        assertReplies(answering(redis, "$6\r\n猴子\r\n"), bulk("猴子"));
        byte[] wire = {'$', '3', '\r', '\n', (byte) 0xff, 0, (byte) 0x80, '\r', '\n'};
        assertReplies(answering(redis, List.of(wire)), new Reply.BulkString(Arrays.copyOfRange(wire, 4, 7)));
    }

    @Test
    @Stage(2)
    @DisplayName("a bulk string takes its closing CRLF, and leaves the next reply whole")
    void aBulkStringTakesItsClosingCrlfAndLeavesTheNextReplyWhole() {
        assertReplies(answering(redis, "$4\r\nkiwi\r\n", "$0\r\n\r\n", ":1\r\n"), bulk("kiwi"), bulk(""), integer(1));
    }

    @Test
    @Stage(3)
    void anErrorInsideAnArrayIsAnItem() {
        assertReplies(answering(redis, "*2\r\n-ERR no\r\n:2\r\n"), array(new Reply.SimpleError("ERR no"), integer(2)));
    }

    @Test
    @Stage(4)
    void aReplyCutInTwoAtAnyByteIsTheSameReply() {
        everyType().forEach((wire, reply) -> {
            byte[] bytes = utf8(wire);
            List<byte[]> pieces = new ArrayList<>();
            for (int cut = 1; cut < bytes.length; cut++) {
                pieces.add(Arrays.copyOfRange(bytes, 0, cut));
                pieces.add(Arrays.copyOfRange(bytes, cut, bytes.length));
            }
            assertEachIs(reply, bytes.length - 1, pieces);
        });
    }

    @Test
    @Stage(4)
    void everyTypeMayArriveOneByteAtATime() {
        everyType().forEach((wire, reply) -> {
            List<byte[]> pieces = new ArrayList<>();
            for (byte one : utf8(wire)) {
                pieces.add(new byte[] {one});
            }
            assertEachIs(reply, 1, pieces);
        });
    }

    private static Map<String, Reply> everyType() {
        Map<String, Reply> replies = new LinkedHashMap<>();
        replies.put("+好 é\r\n", new Reply.SimpleString("好 é"));
        replies.put("-ERR 猴\r\n", new Reply.SimpleError("ERR 猴"));
        replies.put(":-12\r\n", integer(-12));
        replies.put("$12\r\n猴子\r\nkiwi\r\n", bulk("猴子\r\nkiwi"));
        replies.put("$0\r\n\r\n", bulk(""));
        replies.put("$-1\r\n", new Reply.Nil());
        replies.put("*0\r\n", array());
        replies.put("*-1\r\n", new Reply.Nil());
        replies.put("*8\r\n" + String.join("", replies.keySet()), new Reply.Array(List.copyOf(replies.values())));
        return replies;
    }

    /** One socket brings them all, which is quick. A last reply shows whether any bytes were left behind. */
    private void assertEachIs(Reply expected, int count, List<byte[]> pieces) {
        pieces.add(utf8(":0\r\n"));
        try (Connection connection = new Connection(answering(redis, pieces))) {
            for (int i = 0; i < count; i++) {
                assertThat(connection.sendCommand(Protocol.encode(PING)))
                        .as("a reply that came in pieces")
                        .isEqualTo(expected);
            }
            assertThat(connection.sendCommand(Protocol.encode(PING)))
                    .as("the reply after one that came in pieces")
                    .isEqualTo(integer(0));
        }
    }

    @Test
    @Stage(4)
    void aLargeValueArrivesInManyReads() {
        String half = "x".repeat(50_000);
        assertReplies(answering(redis, "$100000\r\n" + half, half + "\r\n", ":1\r\n"), bulk(half + half), integer(1));
    }
}
