package tinyjedis.lab.narration;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Arrays;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.TappedSocket;

/** Prints each write and each read as it happens. */
public final class TracedSocket extends TappedSocket {
    public static Socket to(Endpoint server) {
        return server.connect(new TracedSocket(), Wait.DEADLINE);
    }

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
