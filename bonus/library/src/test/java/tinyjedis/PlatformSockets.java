package tinyjedis;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Wait;

/** Skips a test if this platform's sockets lack what it needs. Each trial uses the JDK's sockets, and none of our client. */
public final class PlatformSockets {
    private static @Nullable Boolean closeEndsAWrite;

    private PlatformSockets() {}

    /** Not so under Wine. */
    public static synchronized void assumeCloseEndsABlockedWrite() throws IOException, InterruptedException {
        if (closeEndsAWrite == null) {
            closeEndsAWrite = tryToEndABlockedWrite();
        }
        assumeTrue(closeEndsAWrite, "here, closing a plain Socket does not end a large write that is blocked");
    }

    /** This waits on the clock, because nothing else shows that a write is blocked, or that it stays so. */
    private static boolean tryToEndABlockedWrite() throws IOException, InterruptedException {
        try (ServerSocket listener = Endpoint.listen(0);
                Socket neverReads = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
            Socket socket = listener.accept();
            Thread writer = new Thread(() -> writeUntilItFails(socket, new byte[32 * 1024 * 1024]));
            writer.start();
            Wait.until("the write to begin", () -> neverReads.getInputStream().available() > 0);
            Thread.sleep(200);

            socket.close();
            writer.join(3000);
            return !writer.isAlive();
        }
    }

    public static void assumeUnreadBytesSurviveAReset() throws IOException {
        try (ServerSocket listener = Endpoint.listen(0);
                Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
            try (Socket server = listener.accept()) {
                server.getOutputStream().write(1);
                Wait.until("the byte to arrive", () -> socket.getInputStream().available() == 1);
                server.setSoLinger(true, 0); // so that closing sends a reset
            }
            writeUntilItFails(socket, new byte[1]);
            assumeTrue(canReadAByte(socket), "here, a plain Socket loses its unread bytes when the peer resets it");
        }
    }

    private static void writeUntilItFails(Socket socket, byte[] bytes) {
        try {
            while (true) {
                socket.getOutputStream().write(bytes);
            }
        } catch (IOException e) {
            // This is what the caller waits for.
        }
    }

    private static boolean canReadAByte(Socket socket) {
        try {
            return socket.getInputStream().available() > 0
                    && socket.getInputStream().read() >= 0;
        } catch (IOException e) {
            return false;
        }
    }
}
