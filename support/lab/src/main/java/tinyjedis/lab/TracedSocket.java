package tinyjedis.lab;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Prints each write and each read as it happens. */
final class TracedSocket extends TappedSocket {
    @Override
    protected void write(OutputStream wire, byte[] bytes) throws IOException {
        Narrator.sent(bytes);
        wire.write(bytes);
    }

    @Override
    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        int count = wire.read(buffer, offset, length);
        if (count > 0) {
            Narrator.received(Arrays.copyOfRange(buffer, offset, offset + count));
        }
        return count;
    }
}
