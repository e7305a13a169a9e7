package tinyjedis;

import java.io.InterruptedIOException;
import java.net.Socket;
import java.time.Duration;

/**
 * The transport layer: one socket, for one thread at a time.
 *
 * <p>Order is the only link between a request and its reply, and after a failed write or read nobody
 * knows where the next reply begins. So any failure closes the connection permanently. It never
 * reconnects and never sends a request twice.
 */
public final class Connection implements AutoCloseable {
    final ManagedSocket socket;
    private final ReplyReader replies;
    private final Receiver receiver;

    /** A catch block sets this first, because after a stack overflow even the call to close() may fail. */
    private volatile boolean failed;

    /** Takes over a connected socket, and keeps its timeout. */
    public Connection(Socket connected) {
        socket = new ManagedSocket(connected);
        replies = new ReplyReader(socket.input());
        receiver = new Receiver(socket, replies);
    }

    /** The timeout limits connecting, and each later wait for the server. */
    public static Connection open(String host, int port, Duration timeout) {
        return new Connection(ManagedSocket.connect(host, port, timeout));
    }

    public Reply sendCommand(byte[] request) {
        try {
            send(request);
            return receive();
        } catch (Error e) { // an Error can also be thrown between the two calls
            failed = true;
            throw fail(e);
        }
    }

    Reply sendCommand(Request request) {
        requireOpen();
        if (transaction().blocks(request)) {
            requireNoInterrupt();
        }
        try {
            socket.write(request.bytes());
            return receiver.readAlone(request);
        } catch (Throwable e) {
            failed = true;
            throw fail(e);
        }
    }

    /** Makes one unbuffered write. */
    public void send(byte[] request) {
        requireOpen();
        try {
            socket.write(request);
        } catch (Throwable e) {
            failed = true;
            throw fail(e);
        }
    }

    /** Reads exactly one reply. An error reply is a value here. */
    public Reply receive() {
        requireOpen();
        try {
            return replies.read();
        } catch (Throwable e) {
            failed = true;
            throw fail(e);
        }
    }

    Reply receive(Request pipelined, Fence.Sender sender) {
        requireOpen();
        try {
            return receiver.readPipelined(pipelined, sender);
        } catch (Throwable e) {
            failed = true;
            throw fail(e);
        }
    }

    /** Call it before a blocking command is sent. We would not wait for the reply, so a popped item would be lost. */
    void requireNoInterrupt() {
        try {
            InterruptibleRead.requireNoInterrupt();
        } catch (InterruptedIOException e) {
            throw fail(e);
        }
    }

    Transaction transaction() {
        return receiver.transaction();
    }

    private RedisConnectionException fail(Throwable cause) {
        close();
        if (cause instanceof Error error) {
            throw error;
        }
        return socket.explain(cause);
    }

    private void requireOpen() {
        if (failed || socket.isClosed()) {
            throw new RedisConnectionException(this + " is closed", null);
        }
    }

    @Override
    public void close() {
        socket.close();
    }

    @Override
    public String toString() {
        return socket.toString();
    }
}
