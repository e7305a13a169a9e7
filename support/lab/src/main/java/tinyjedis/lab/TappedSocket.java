package tinyjedis.lab;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Arrays;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** A real socket whose array reads and writes pass through a subclass. */
public abstract class TappedSocket extends Socket {
    protected abstract void write(OutputStream wire, byte[] bytes) throws IOException;

    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        return wire.read(buffer, offset, length);
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new ProxyOutputStream(super.getOutputStream()) {
            @Override
            public void write(byte[] bytes) throws IOException {
                TappedSocket.this.write(out, bytes);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                write(Arrays.copyOfRange(bytes, offset, offset + length));
            }
        };
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new ProxyInputStream(super.getInputStream()) {
            @Override
            public int read(byte[] buffer) throws IOException {
                return read(buffer, 0, buffer.length);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return TappedSocket.this.read(in, buffer, offset, length);
            }
        };
    }
}
