package tinyjedis.bonus;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.wire.TappedSocket;

/** A socket with a short timeout. That counts only while no call waits, so a busy machine cannot fail a call. */
final class QuietSocket extends TappedSocket {
    private static final Duration TIMEOUT = Duration.ofMillis(50);

    private volatile boolean isQuiet;
    private volatile @Nullable SocketTimeoutException timedOut;

    QuietSocket(Endpoint server) {
        server.connect(this, TIMEOUT);
    }

    void assertSurvivesSilence() throws InterruptedException {
        isQuiet = true;
        Thread.sleep(4 * TIMEOUT.toMillis()); // no gate will do, as a timeout needs time to pass
        isQuiet = false;
        SocketTimeoutException timeout = timedOut;
        if (timeout != null && isClosed()) {
            // The line to fix is the one that called receive, and not one in the parser.
            timeout.setStackTrace(Arrays.stream(timeout.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("tinyjedis.bonus."))
                    .toArray(StackTraceElement[]::new));
            throw new AssertionError("A thread was in receive() while no call waited for a reply.", timeout);
        }
    }

    @Override
    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        while (true) {
            try {
                return wire.read(buffer, offset, length);
            } catch (SocketTimeoutException e) {
                if (isQuiet) {
                    timedOut = e;
                    throw e;
                }
            }
        }
    }
}
