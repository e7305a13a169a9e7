package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;

import java.util.List;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.threads.Allocation;

class ReplyTest {
    @Test
    void bulkStringsWithTheSameBytesAreEqual() {
        Reply kiwi = new Reply.BulkString(utf8("kiwi"));
        Reply plum = new Reply.BulkString(utf8("plum"));
        assertThat(kiwi)
                .isEqualTo(new Reply.BulkString(utf8("kiwi")))
                .hasSameHashCodeAs(new Reply.BulkString(utf8("kiwi")))
                .isNotEqualTo(plum)
                .doesNotHaveSameHashCodeAs(plum)
                .isNotEqualTo(new Reply.SimpleString("kiwi"));
    }

    @Test
    void askingForTheWrongTypeNamesBothTypes() {
        assertThatThrownBy(() -> new Reply.Nil().asLong())
                .isInstanceOf(RedisException.class)
                .hasMessage("expected Int but the reply is Nil[]");
    }

    @Test
    void askingForTheWrongTypeDoesNotCopyALargeReply() {
        Reply large = new Reply.BulkString(new byte[24 * 1024 * 1024]);
        for (Reply reply : List.of(large, new Reply.Array(List.of(large)))) {
            Runnable ask = () -> assertThatThrownBy(reply::asLong).isInstanceOf(RedisException.class);
            ask.run(); // once to load the classes
            assertThat(Allocation.during(ask)).isLessThan(1024 * 1024);
        }
    }

    @Test
    void aPrintedValueCannotControlTheTerminal() {
        assertThat(new Reply.BulkString(utf8("a\033[2Jb"))).hasToString("BulkString[a?[2Jb]");
    }
}
