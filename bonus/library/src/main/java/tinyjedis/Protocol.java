package tinyjedis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Objects;

/** The protocol layer, outbound: a request is an array of bulk strings, each with its length in front. */
public final class Protocol {
    private static final byte[] CRLF = {'\r', '\n'};

    /** None of these blocks, runs a script or changes the connection. */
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
        long size = headerSize(1 + arguments.length) + bulkStringSize(command);
        for (byte[] argument : arguments) {
            size += bulkStringSize(argument);
        }
        // Sized first, so that even a large value is copied only once.
        ByteBuffer request = ByteBuffer.allocate(Limits.checkedSize(size));
        putHeader(request, '*', 1 + arguments.length);
        putBulkString(request, command);
        for (byte[] argument : arguments) {
            putBulkString(request, argument);
        }
        return request.array();
    }

    private static long bulkStringSize(byte[] bytes) {
        Objects.requireNonNull(bytes, "a key, value or argument is null");
        return (long) headerSize(bytes.length) + Limits.checkedLength(bytes.length) + CRLF.length;
    }

    private static int headerSize(int count) {
        int digits = 1;
        for (int rest = count; rest >= 10; rest /= 10) {
            digits++;
        }
        return 1 + digits + CRLF.length;
    }

    private static void putBulkString(ByteBuffer request, byte[] bytes) {
        putHeader(request, '$', bytes.length);
        request.put(bytes).put(CRLF);
    }

    private static void putHeader(ByteBuffer request, char type, int count) {
        request.put((byte) type);
        putDigits(request, count);
        request.put(CRLF);
    }

    private static void putDigits(ByteBuffer request, int number) {
        if (number >= 10) {
            putDigits(request, number / 10);
        }
        request.put((byte) ('0' + number % 10));
    }
}
