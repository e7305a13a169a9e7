package tinyjedis;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/**
 * The transport layer: one socket. It has no lock.
 *
 * <p>Order is the only link between a request and its reply, and after a failed write or read nobody
 * knows where the next reply begins. So any failure closes the connection permanently.
 */
public final class Connection implements AutoCloseable {
    private final Socket socket;
    private final ReplyReader replies;

    /** Takes over a connected socket, and keeps its timeout. */
    public Connection(Socket connected) {
        socket = connected;
        try {
            replies = new ReplyReader(socket.getInputStream());
        } catch (IOException e) {
            throw closeAfter(e);
        }
    }

    /** The timeout limits connecting and each read. */
    public static Connection open(String host, int port, Duration timeout) {
        int millis = Math.toIntExact(timeout.toMillis());
        if (millis < 1) { // to a socket, zero means no limit
            throw new IllegalArgumentException("the timeout must be at least 1 ms, not " + timeout);
        }
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(host, port), millis);
            socket.setSoTimeout(millis);
            socket.setTcpNoDelay(true); // send each request at once, without waiting for more bytes
            return new Connection(socket);
        } catch (IOException e) {
            closeQuietly(socket);
            throw new RedisConnectionException("cannot connect to " + host + ":" + port + ": " + e, e);
        }
    }

    public Reply sendCommand(byte[] request) {
        send(request);
        return receive();
    }

    public void send(byte[] request) {
        requireOpen();
        try {
            socket.getOutputStream().write(request);
        } catch (Exception e) {
            throw closeAfter(e);
        } catch (Error e) {
            close();
            throw e;
        }
    }

    /** Reads exactly one reply. An error reply is a value here. */
    public Reply receive() {
        requireOpen(); // a closed socket fails by itself, but our buffer may still hold replies
        try {
            return replies.read();
        } catch (Exception e) {
            throw closeAfter(e);
        } catch (Error e) { // memory can run out in the middle of a reply too
            close();
            throw e;
        }
    }

    boolean isOpen() {
        return !socket.isClosed();
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new RedisConnectionException(this + " is closed", null);
        }
    }

    private RedisConnectionException closeAfter(Exception cause) {
        close();
        return new RedisConnectionException(this + " failed: " + cause, cause);
    }

    @Override
    public void close() {
        closeQuietly(socket);
    }

    private static void closeQuietly(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // We are done with this socket, and throwing here could hide an earlier exception.
        }
    }

    @Override
    public String toString() {
        return "connection to " + socket.getRemoteSocketAddress();
    }
}
