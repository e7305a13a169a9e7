package tinyjedis.lab.wire;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import tinyjedis.lab.threads.Wait;

/** Holds the first thread that writes still, right after its write. */
public final class PausingSocket extends TappedSocket {
    private final CompletableFuture<Boolean> written = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();

    @Override
    protected void write(OutputStream wire, byte[] bytes) throws IOException {
        wire.write(bytes);
        if (written.complete(true)) {
            resumed.orTimeout(Wait.DEADLINE.toSeconds(), SECONDS).join();
        }
    }

    public void awaitFirstWrite() {
        written.orTimeout(Wait.DEADLINE.toSeconds(), SECONDS).join();
    }

    public void resume() {
        resumed.complete(true);
    }
}
