package tinyjedis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens and closes a socket, and writes the messages for its failures. */
final class ManagedSocket {
    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private final int timeoutMillis;
    private final WriteDeadline deadline;
    private int addedMillis;

    /**
     * True once a failed {@link #write} has taken the unread bytes. In a multiplexer another thread may be reading, and it
     * must not get a reply with a part missing.
     */
    private volatile boolean emptied;

    ManagedSocket(Socket connected) {
        socket = connected;
        deadline = new WriteDeadline(connected, this::close);
        try {
            in = socket.getInputStream();
            out = socket.getOutputStream();
            timeoutMillis = socket.getSoTimeout();
        } catch (IOException e) {
            close();
            throw explain(e);
        }
    }

    static Socket connect(String host, int port, Duration timeout) {
        // To a socket, zero milliseconds means for ever.
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(24)) > 0) {
            throw new IllegalArgumentException("the timeout must be from 1 ms to 24 days, not " + timeout);
        }
        try {
            Socket socket = Dialer.connect(host, port, (int) timeout.toMillis());
            socket.setSoTimeout((int) timeout.toMillis());
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true); // so that even a wait with no limit notices a dead machine in the end
            return socket;
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
            throw new RedisConnectionException("cannot connect to " + host + ":" + port + ": " + cause, e);
        }
    }

    InputStream input() {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                deadline.heardBack();
                if (emptied && count > 0) {
                    String lastBytes = new String(buffer, offset, count, ISO_8859_1);
                    throw withReason(lastBytes, new SocketException("a write failed"));
                }
                return count;
            }
        };
    }

    /** A server that refuses a request may hang up during the write. We then read its reason, if it sent one. */
    void write(byte[] bytes) throws IOException {
        try {
            deadline.write(out, bytes);
        } catch (SocketException e) {
            emptied = true;
            throw withReason(unread(), e);
        }
    }

    private static IOException withReason(String lastBytes, SocketException e) {
        Matcher reason = Pattern.compile("-(ERR \\p{Print}{1,200})\r\n\\z").matcher(lastBytes);
        return reason.find() ? new IOException("the server hung up, saying: " + reason.group(1), e) : e;
    }

    private String unread() {
        try {
            return new String(in.readNBytes(in.available()), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    RedisConnectionException explain(Throwable cause) {
        String added = addedMillis == 0 ? "" : ", after the command's own wait of " + addedMillis + " ms";
        String what = cause instanceof SocketTimeoutException
                ? "timed out (the timeout is " + timeoutMillis + " ms" + added + ")"
                : "failed: " + cause.getMessage();
        return new RedisConnectionException(this + " " + what, cause);
    }

    void shortenTimeoutTo(long millis) throws SocketException {
        socket.setSoTimeout((int) Math.max(1, timeoutMillis == 0 ? millis : Math.min(millis, timeoutMillis)));
    }

    /** To a socket, zero means no limit. That is also the nearest to a sum of more than 24 days. */
    void lengthenTimeoutBy(long millis) throws SocketException {
        boolean unlimited = timeoutMillis == 0 || millis > Integer.MAX_VALUE - timeoutMillis;
        addedMillis = unlimited ? 0 : (int) millis;
        socket.setSoTimeout(unlimited ? 0 : timeoutMillis + addedMillis);
    }

    void restoreTimeout() throws SocketException {
        addedMillis = 0;
        socket.setSoTimeout(timeoutMillis);
    }

    boolean isClosed() {
        return socket.isClosed();
    }

    void close() {
        try (socket) {
            socket.setSoTimeout(1); // otherwise a TLS socket waits a whole timeout for the server to close too
        } catch (IOException e) {
            // We are done with this socket, and throwing here could hide an earlier exception.
        }
    }

    @Override
    public String toString() {
        return socket.getRemoteSocketAddress() instanceof InetSocketAddress server
                ? "connection to " + server.getHostString() + ":" + server.getPort()
                : "connection";
    }
}
