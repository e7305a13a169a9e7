package tinyjedis.exercises.runner;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static tinyjedis.exercises.runner.StageRunner.WORDS;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Bytes;

/**
 * The last writes and reads of the reader's code, whose calls for a socket's streams are redirected here. Only the
 * test's own thread is logged, so that logging cannot hide a race. If another thread takes part, nothing is shown.
 */
public final class WireLog extends OutputStream {
    private static final int LINES_SHOWN = 5;
    private static final int WIDTH = 72;
    private static final List<String> LINES = new ArrayList<>();
    private static @Nullable Socket lastUsed;
    private static boolean isShown;
    private static boolean hasOutput;
    private static boolean hasWritten;
    private static boolean hasBegunToRead;

    private final Socket socket;
    private final String arrow;

    private WireLog(Socket socket, String arrow) {
        this.socket = socket;
        this.arrow = arrow;
        if (isTheTestsThread()) {
            turnTo(socket);
        }
    }

    public static InputStream getInputStream(Socket socket) throws IOException {
        return new TeeInputStream(socket.getInputStream(), new WireLog(socket, "<- ")) {
            @Override
            protected void beforeRead(int length) {
                hasBegunToRead = true;
            }
        };
    }

    /** Not a TeeOutputStream, whose lock would hide a missing one of the reader's. */
    public static OutputStream getOutputStream(Socket socket) throws IOException {
        WireLog log = new WireLog(socket, "-> ");
        hasOutput = true;
        return new FilterOutputStream(socket.getOutputStream()) {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                hasWritten = true;
                out.write(bytes, offset, length);
                log.write(bytes, offset, length);
            }
        };
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (isTheTestsThread()) {
            log(socket, arrow, Arrays.copyOfRange(bytes, offset, offset + Math.min(length, WIDTH)));
        } else {
            isShown = false;
        }
    }

    private static boolean isTheTestsThread() {
        return Thread.currentThread().getName().equals(Watchdog.TEST_THREAD);
    }

    /** What went over an earlier socket has nothing to do with a failure on this one. */
    private static synchronized void turnTo(Socket socket) {
        if (!socket.equals(lastUsed)) {
            lastUsed = socket;
            LINES.clear();
        }
    }

    /** Each write or read gets a line. Single bytes continue the line before them. */
    private static synchronized void log(Socket socket, String arrow, byte[] bytes) {
        turnTo(socket);
        int last = LINES.size() - 1;
        boolean continues = bytes.length == 1 && last >= 0 && LINES.get(last).startsWith(arrow);
        LINES.add(abbreviate(
                (continues ? LINES.remove(last) : arrow) + (bytes.length == 0 ? "no bytes" : Bytes.visible(bytes)),
                WIDTH));
        if (LINES.size() > LINES_SHOWN) {
            LINES.remove(0);
        }
    }

    static synchronized void begin(boolean isWanted) {
        isShown = isWanted;
        hasOutput = false;
        hasWritten = false;
        hasBegunToRead = false;
        LINES.clear();
    }

    /** Empty unless the reader's code waits for a reply to a request that never left. */
    static synchronized String nothingSent() {
        return isShown && hasOutput && hasBegunToRead && !hasWritten ? WORDS.text("wire.nothingSent") : "";
    }

    static synchronized String report() {
        return LINES.isEmpty() || !isShown
                ? ""
                : LINES.stream().collect(joining("\n  ", WORDS.text("wire") + "\n  ", ""));
    }
}
