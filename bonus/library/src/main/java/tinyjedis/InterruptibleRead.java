package tinyjedis;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;

/**
 * A read that an interrupt ends. A platform thread in a socket's read ignores interrupts. But between {@link #begin}
 * and {@link #end}, the JDK answers an interrupt by calling {@link #implCloseChannel}, and closing ends the read.
 */
final class InterruptibleRead extends AbstractInterruptibleChannel {
    private final ManagedSocket socket;

    InterruptibleRead(ManagedSocket socket) {
        this.socket = socket;
    }

    static void requireNoInterrupt() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the thread was interrupted");
        }
    }

    Reply read(ReplyReader replies) throws IOException {
        try {
            begin();
            return replies.read();
        } catch (IOException e) {
            requireNoInterrupt(); // a better reason than "Socket closed"
            throw e;
        } finally {
            endQuietly();
        }
    }

    private void endQuietly() {
        try {
            end(true);
        } catch (AsynchronousCloseException e) {
            // If the reply came before the interrupt, it may hold a job, and the caller must get it.
        }
    }

    @Override
    protected void implCloseChannel() {
        socket.close();
    }
}
