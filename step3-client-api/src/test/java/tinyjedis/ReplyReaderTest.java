package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.Bytes.visible;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.wire.Fragments;

@Tag("exercise")
class ReplyReaderTest {
    @Test
    void aSimpleStringAnErrorAndAnIntegerAreOneLineEach() throws IOException {
        assertThat(read("+OK\r\n")).isEqualTo(new Reply.SimpleString("OK"));
        assertThat(read("-ERR no\r\n")).isEqualTo(new Reply.SimpleError("ERR no"));
        assertThat(read(":-42\r\n")).isEqualTo(new Reply.Int(-42));
    }

    @Test
    void aBulkStringIsReadByItsLengthSoItMayHoldCrlf() throws IOException {
        assertThat(read("$4\r\na\r\nb\r\n")).isEqualTo(bulk("a\r\nb"));
    }

    @Test
    void aBulkStringTakesItsClosingCrlfAndLeavesTheNextReplyUntouched() throws IOException {
        ReplyReader reader = new ReplyReader(new ByteArrayInputStream(utf8("$4\r\nkiwi\r\n$4\r\nplum\r\n")));
        assertThat(reader.read()).isEqualTo(bulk("kiwi"));
        assertThat(reader.read()).isEqualTo(bulk("plum"));
    }

    @Test
    void aLengthOfMinusOneIsNilAndZeroIsEmpty() throws IOException {
        assertThat(read("$-1\r\n")).isEqualTo(new Reply.Nil());
        assertThat(read("*-1\r\n")).isEqualTo(new Reply.Nil());
        assertThat(read("$0\r\n\r\n")).isEqualTo(bulk(""));
        assertThat(read("*0\r\n")).isEqualTo(array());
    }

    @Test
    void anArrayHoldsRepliesOfAnyTypeEvenArrays() throws IOException {
        assertThat(read("*3\r\n:1\r\n*1\r\n$1\r\na\r\n$-1\r\n"))
                .isEqualTo(array(new Reply.Int(1), array(bulk("a")), new Reply.Nil()));
    }

    @Test
    void aReplyThatArrivesOneByteAtATimeIsTheSameReply() throws IOException {
        InputStream trickle = new Fragments(utf8("*2\r\n$4\r\nkiwi\r\n:12\r\n"), () -> 1);
        assertThat(new ReplyReader(trickle).read()).isEqualTo(array(bulk("kiwi"), new Reply.Int(12)));
    }

    @Test
    void aReplyCutOffAtAnyByteThrowsEofException() {
        String whole = "*3\r\n+OK\r\n:12\r\n$4\r\nkiwi\r\n";
        for (int length = 0; length < whole.length(); length++) {
            String start = whole.substring(0, length);
            assertThatThrownBy(() -> read(start), "reading %s", visible(start)).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void anUnknownFirstByteThrowsProtocolException() {
        assertThatThrownBy(() -> read("HTTP/1.1 200 OK\r\n")).isInstanceOf(ProtocolException.class);
    }

    private static Reply read(String wire) throws IOException {
        return new ReplyReader(new ByteArrayInputStream(utf8(wire))).read();
    }

    private static Reply bulk(String value) {
        return new Reply.BulkString(utf8(value));
    }

    private static Reply array(Reply... items) {
        return new Reply.Array(List.of(items));
    }
}
