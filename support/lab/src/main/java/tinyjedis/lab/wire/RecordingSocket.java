package tinyjedis.lab.wire;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tinyjedis.lab.Bytes;

/** Keeps each write for a test to look at. */
public class RecordingSocket extends TappedSocket {
    private final List<String> writes = new CopyOnWriteArrayList<>();

    /** In the notation of {@link Bytes#visible(byte[])}, which loses nothing. */
    public List<String> writes() {
        return writes;
    }

    @Override
    protected void write(OutputStream wire, byte[] bytes) throws IOException {
        writes.add(Bytes.visible(bytes));
        wire.write(bytes);
    }
}
