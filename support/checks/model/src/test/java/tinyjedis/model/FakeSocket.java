package tinyjedis.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers every request with the number 1. The model checker cannot schedule a thread that is in a real socket. */
final class FakeSocket extends Socket {
    private final byte[] reply = {':', '1', '\r', '\n'};
    private final AtomicInteger unanswered = new AtomicInteger();
    private volatile boolean closed;

    FakeSocket() throws SocketException {
        super((SocketImpl) null);
    }

    void pretendARequestIsOut() {
        if (!closed) {
            unanswered.incrementAndGet();
        }
    }

    @Override
    public OutputStream getOutputStream() {
        return new ByteArrayOutputStream() {
            @Override
            public void write(byte[] request) throws IOException {
                if (closed) {
                    throw new IOException("closed");
                }
                if (unanswered.incrementAndGet() > 1) {
                    throw new AssertionError("a connection has two owners");
                }
            }
        };
    }

    @Override
    public InputStream getInputStream() {
        return new InputStream() {
            @Override
            public int read() {
                throw new UnsupportedOperationException("the client reads through a buffer");
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                unanswered.decrementAndGet();
                System.arraycopy(reply, 0, buffer, offset, reply.length);
                return reply.length;
            }
        };
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void close() {
        closed = true;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public int getSoTimeout() {
        return 0;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void setSoTimeout(int millis) {}

    @Override
    public SocketAddress getRemoteSocketAddress() {
        return null;
    }
}
