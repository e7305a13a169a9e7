package tinyjedis.lab.wire;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Arrays;

/** A real socket whose reads and writes pass through a subclass. */
public abstract class TappedSocket extends Socket {
    protected void write(OutputStream wire, byte[] bytes) throws IOException {
        wire.write(bytes);
    }

    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        return wire.read(buffer, offset, length);
    }

    protected InputStream untappedInput() throws IOException {
        return super.getInputStream();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        OutputStream wire = super.getOutputStream();
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                TappedSocket.this.write(wire, Arrays.copyOfRange(bytes, offset, offset + length));
            }

            @Override
            public void close() throws IOException {
                TappedSocket.this.close();
            }
        };
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new FilterInputStream(untappedInput()) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return TappedSocket.this.read(in, buffer, offset, length);
            }

            @Override
            public long skip(long count) throws IOException {
                return readNBytes(Math.toIntExact(Math.max(0, count))).length;
            }

            @Override
            public void close() throws IOException {
                TappedSocket.this.close();
            }
        };
    }
}
