package tinyjedis;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;

/**
 * The transport layer: one socket, for one thread at a time.
 *
 * <p>Order is the only link between a request and its reply, and after a failed write or read nobody
 * knows where the next reply begins. So any failure closes the connection for good. It never
 * reconnects and never sends a request twice.
 */
public final class Connection implements AutoCloseable {
    private final Socket socket;
    private final OutputStream out;
    private final ReplyReader replies;
    private final int timeoutMillis;

    /** Takes over a connected socket, and keeps its timeout. */
    public Connection(Socket connected) {
        socket = connected;
        try {
            out = socket.getOutputStream();
            replies = new ReplyReader(socket.getInputStream());
            timeoutMillis = socket.getSoTimeout();
        } catch (IOException e) {
            throw fail(e);
        }
    }

    /** The timeout limits connecting, and each later wait for the server. */
    public static Connection open(String host, int port, Duration timeout) {
        // To a socket, zero milliseconds means for ever.
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(24)) > 0) {
            throw new IllegalArgumentException("the timeout must be from 1 ms to 24 days, not " + timeout);
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        Socket socket = new Socket();
        try {
            socket.connect(address, (int) timeout.toMillis());
            socket.setSoTimeout((int) timeout.toMillis());
            socket.setTcpNoDelay(true);
            return new Connection(socket);
        } catch (IOException e) {
            close(socket);
            String cause = address.isUnresolved() ? "unknown host" : e.getMessage();
            throw new RedisConnectionException("cannot connect to " + host + ":" + port + ": " + cause, e);
        }
    }

    public Reply sendCommand(byte[] request) {
        send(request);
        return receive();
    }

    /** Makes one unbuffered write. */
    public void send(byte[] request) {
        requireOpen();
        try {
            out.write(request);
        } catch (IOException e) {
            throw fail(e);
        }
    }

    /** Reads exactly one reply. An error reply is a value here. */
    public Reply receive() {
        requireOpen();
        try {
            return replies.read();
        } catch (IOException | RuntimeException e) {
            throw fail(e);
        } catch (Error e) {
            close(); // out of memory in the middle of a reply, say
            throw e;
        }
    }

    private void requireOpen() {
        if (socket.isClosed()) {
            throw new RedisConnectionException(this + " is closed", null);
        }
    }

    private RedisConnectionException fail(Exception e) {
        close();
        String cause = e instanceof SocketTimeoutException
                ? "timed out (the timeout is " + timeoutMillis + " ms)"
                : "failed: " + e.getMessage();
        return new RedisConnectionException(this + " " + cause, e);
    }

    @Override
    public void close() {
        close(socket);
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing is left to do with this socket, and an earlier failure may be on its way up.
        }
    }

    @Override
    public String toString() {
        return socket.getRemoteSocketAddress() instanceof InetSocketAddress server
                ? "connection to " + server.getHostString() + ":" + server.getPort()
                : "connection";
    }
}
