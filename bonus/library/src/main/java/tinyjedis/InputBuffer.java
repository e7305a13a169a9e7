package tinyjedis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A buffer for one thread. BufferedInputStream takes a lock for each byte, which costs more than parsing it. */
final class InputBuffer extends InputStream {
    private static final int USUAL_SIZE = 8 * 1024;

    private final InputStream in;

    /** The unread bytes are those from {@code next} up to {@code end}. */
    private byte[] bytes = new byte[USUAL_SIZE];

    private int next;
    private int end;

    InputBuffer(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        if (next == end && !fetchMore()) {
            return -1;
        }
        return Byte.toUnsignedInt(bytes[next++]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (next == end && length >= USUAL_SIZE) {
            return in.read(target, offset, length); // saves a copy
        }
        if (next == end && !fetchMore()) {
            return -1;
        }
        int count = Math.min(length, end - next);
        System.arraycopy(bytes, next, target, offset, count);
        next += count;
        return count;
    }

    /** The first of the unread bytes, one char for each. They stay unread. */
    String peek(int limit) {
        return new String(bytes, next, Math.min(limit, end - next), ISO_8859_1);
    }

    /** Waits for more bytes, and keeps the unread ones. False at the end of the stream. */
    boolean fetchMore() throws IOException {
        int unread = end - next;
        if (unread > 0 || bytes.length > USUAL_SIZE) {
            bytes = Arrays.copyOfRange(bytes, next, next + Math.max(USUAL_SIZE, 2 * unread));
        }
        next = 0;
        end = unread;
        int count = in.read(bytes, end, bytes.length - end);
        end += Math.max(0, count);
        return count > 0;
    }
}
