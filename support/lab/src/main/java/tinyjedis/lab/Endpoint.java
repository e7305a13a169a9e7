package tinyjedis.lab;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/** Something that answers as Redis does, and sockets to it. */
public interface Endpoint {
    String host();

    int port();

    default Socket connect() {
        return connect(Wait.DEADLINE);
    }

    default Socket connect(Duration readTimeout) {
        return connect(new Socket(), readTimeout);
    }

    default Socket connect(Socket unconnected, Duration readTimeout) {
        try {
            unconnected.connect(new InetSocketAddress(host(), port()), (int) Wait.DEADLINE.toMillis());
            unconnected.setSoTimeout((int) readTimeout.toMillis());
            unconnected.setTcpNoDelay(true);
            return unconnected;
        } catch (IOException e) {
            throw new LabException("Cannot connect to " + host() + ":" + port() + ": " + e.getMessage(), e);
        }
    }

    /** A socket that prints what crosses it. */
    default Socket connectTraced() {
        return connect(new TracedSocket(), Wait.DEADLINE);
    }
}
