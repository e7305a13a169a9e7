package tinyjedis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Objects;

/** The protocol layer, outbound: a request is an array of bulk strings, each with its length in front. */
public final class Protocol {
    /** Redis's own default limits, for one string and for one request. */
    static final int MAX_BULK_BYTES = 512 * 1024 * 1024;

    private static final int MAX_REQUEST_BYTES = 1024 * 1024 * 1024;
    private static final byte[] CRLF = {'\r', '\n'};

    public enum Command {
        SET,
        GET,
        DEL,
        INCR,
        PING
    }

    private Protocol() {}

    public static byte[] encode(Command command, byte[]... arguments) {
        return encode(command.name().getBytes(US_ASCII), arguments);
    }

    public static byte[] encode(byte[] command, byte[]... arguments) {
        ByteBuffer request = ByteBuffer.allocate(requestSize(command, arguments));
        putHeader(request, '*', 1 + arguments.length);
        putBulkString(request, command);
        for (byte[] argument : arguments) {
            putBulkString(request, argument);
        }
        return request.array();
    }

    private static void putBulkString(ByteBuffer request, byte[] bytes) {
        putHeader(request, '$', bytes.length);
        request.put(bytes).put(CRLF);
    }

    private static void putHeader(ByteBuffer request, char type, int count) {
        request.put((byte) type).put(Integer.toString(count).getBytes(US_ASCII)).put(CRLF);
    }

    /** Measuring first means that a large value is copied once, and a bad one not at all. */
    private static int requestSize(byte[] command, byte[][] arguments) {
        long size = headerSize(1 + arguments.length) + bulkStringSize(command);
        for (byte[] argument : arguments) {
            size += bulkStringSize(argument);
        }
        if (size > MAX_REQUEST_BYTES) {
            throw new IllegalArgumentException("a request of " + size + " bytes is over the limit of 1 GiB");
        }
        return (int) size;
    }

    private static long bulkStringSize(byte[] bytes) {
        Objects.requireNonNull(bytes, "a key, value or argument is null");
        if (bytes.length > MAX_BULK_BYTES) {
            throw new IllegalArgumentException("a value of " + bytes.length + " bytes is over the limit of 512 MiB");
        }
        return headerSize(bytes.length) + bytes.length + CRLF.length;
    }

    private static long headerSize(int count) {
        return 1L + Integer.toString(count).length() + CRLF.length;
    }
}
