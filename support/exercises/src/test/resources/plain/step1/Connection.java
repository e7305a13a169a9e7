package tinyjedis;

import java.io.*;
import java.net.*;
import java.time.Duration;
import java.util.*;

public final class Connection implements AutoCloseable {
    private final Socket s;

    public Connection(Socket connected) {
        s = connected;
    }

    public static Connection open(String host, int port, Duration timeout) throws IOException {
        Socket s = new Socket();
        s.setSoTimeout((int) timeout.toMillis());
        s.connect(new InetSocketAddress(host, port), (int) timeout.toMillis());
        return new Connection(s);
    }

    public byte[] sendCommand(byte[] request) throws IOException {
        s.getOutputStream().write(request);
        byte[] room = new byte[1024];
        int n = s.getInputStream().read(room);
        if (n < 0) throw new EOFException();
        return Arrays.copyOfRange(room, 0, n);
    }

    @Override
    public void close() throws IOException {
        s.close();
    }
}
