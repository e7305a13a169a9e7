package tinyjedis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;

/** A socket's timeout covers only reads, but a write blocks too if the peer stops reading. A side matter. */
final class WriteDeadline {
    /** This much fits in the operating system's send buffer, so it needs no timer. */
    static final int NEVER_BLOCKS_BYTES = 8 * 1024;

    private WriteDeadline() {}

    /** Runs {@code close}, which ends the write, if the socket's timeout passes before the whole write is done. */
    @SuppressWarnings("FutureReturnValueIgnored") // the writer learns of a timeout from its own exception
    static void write(Socket socket, byte[] bytes, Runnable close) throws IOException {
        int timeoutMillis = socket.getSoTimeout();
        int linger = socket.getSoLinger();
        // Otherwise closing a TLS socket would wait for this very write.
        socket.setSoLinger(true, 0);
        CompletableFuture<Void> written = new CompletableFuture<>();
        if (timeoutMillis > 0) {
            written.orTimeout(timeoutMillis, MILLISECONDS).exceptionally(timeout -> {
                close.run();
                return null;
            });
        }
        try {
            socket.getOutputStream().write(bytes);
            socket.setSoLinger(linger >= 0, linger);
        } catch (IOException e) {
            throw written.isCompletedExceptionally() ? new SocketTimeoutException("Write timed out") : e;
        } finally {
            written.complete(null);
        }
    }
}
