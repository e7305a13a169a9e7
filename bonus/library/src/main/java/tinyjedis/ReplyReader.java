package tinyjedis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The protocol layer, inbound: takes exactly one reply from a stream, however the bytes arrive. */
final class ReplyReader {
    private static final int MAX_LINE_BYTES = 64 * 1024;
    private static final int MAX_PEEK_BYTES = 1024 * 1024;
    private static final int MAX_TRUSTED_BYTES = 2 * 1024 * 1024;
    private static final int MAX_NESTING = 128;
    private static final int NIL_LENGTH = -1;

    private final InputBuffer in;
    private byte[] line = new byte[64];

    ReplyReader(InputStream in) {
        this.in = new InputBuffer(in);
    }

    Reply read() throws IOException {
        return read(0);
    }

    private Reply read(int nesting) throws IOException {
        int type = readByte();
        return switch (type) {
            case '+' -> new Reply.SimpleString(readLine());
            case '-' -> new Reply.SimpleError(readLine());
            case ':' -> new Reply.Int(readNumber());
            case '$' -> readBulkString();
            case '*' -> readArray(nesting + 1);
            default -> throw malformed("unknown reply type", Character.toString(type));
        };
    }

    private Reply readBulkString() throws IOException {
        int length = readLength(Limits.MAX_BULK_BYTES);
        if (length == NIL_LENGTH) {
            return new Reply.Nil();
        }
        byte[] bytes = readBytes(length);
        // If the stream ended early, the line end is missing too, and expect throws.
        expect('\r');
        expect('\n');
        return new Reply.BulkString(bytes);
    }

    private Reply readArray(int nesting) throws IOException {
        if (nesting > MAX_NESTING) {
            throw new ProtocolException("array nesting is over the limit of " + MAX_NESTING);
        }
        int length = readLength(Integer.MAX_VALUE);
        if (length == NIL_LENGTH) {
            return new Reply.Nil();
        }
        List<Reply> items = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            items.add(read(nesting));
        }
        return new Reply.Array(items);
    }

    private int readLength(int limit) throws IOException {
        long length = readNumber();
        if (length < NIL_LENGTH || length > limit) {
            throw new ProtocolException("length " + length + " is negative or over the limit of " + limit);
        }
        return (int) length;
    }

    private long readNumber() throws IOException {
        String digits = readLine();
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException e) {
            throw malformed("not a number", digits);
        }
    }

    String readLine() throws IOException {
        int length = 0;
        for (int b = readByte(); b != '\r'; b = readByte()) {
            if (length == MAX_LINE_BYTES) {
                throw new ProtocolException("a line is over the limit of " + MAX_LINE_BYTES + " bytes");
            }
            if (length == line.length) {
                line = Arrays.copyOf(line, 2 * length);
            }
            line[length++] = (byte) b;
        }
        expect('\n');
        return new String(line, 0, length, UTF_8);
    }

    /** Returns the bytes ahead, one char for each, as soon as they are enough. It leaves them unread. */
    String peekUntil(Predicate<String> isEnough) throws IOException {
        String text = in.peek(MAX_PEEK_BYTES);
        while (!isEnough.test(text)) {
            if (text.length() == MAX_PEEK_BYTES) {
                throw new ProtocolException("a script's error has no end within " + MAX_PEEK_BYTES + " bytes");
            }
            if (!in.fetchMore()) {
                throw endOfStream();
            }
            text = in.peek(MAX_PEEK_BYTES);
        }
        return text;
    }

    private void expect(char lineEnd) throws IOException {
        int b = readByte();
        if (b != lineEnd) {
            throw malformed("expected CRLF but found", Character.toString(b));
        }
    }

    /** A large length may be false, so we take memory only as the bytes really arrive. */
    private byte[] readBytes(int length) throws IOException {
        if (length > MAX_TRUSTED_BYTES) {
            return in.readNBytes(length);
        }
        byte[] bytes = new byte[length];
        in.readNBytes(bytes, 0, length);
        return bytes;
    }

    private int readByte() throws IOException {
        int b = in.read();
        if (b == -1) {
            throw endOfStream();
        }
        return b;
    }

    private static EOFException endOfStream() {
        return new EOFException("the server closed the connection");
    }

    /** The peer's bytes end up in logs, so they are cut short and made printable. */
    private static ProtocolException malformed(String problem, String found) {
        return new ProtocolException("%s: '%.40s'".formatted(problem, found.replaceAll("\\P{Print}", "?")));
    }
}
