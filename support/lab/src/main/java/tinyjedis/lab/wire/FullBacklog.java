package tinyjedis.lab.wire;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import tinyjedis.lab.server.Endpoint;

/** A loopback port that accepts nobody. Once its queue is full, connecting hangs, as it does to a host that is down. */
public final class FullBacklog implements Endpoint, AutoCloseable {
    private static final int MOST_QUEUED = 20;
    private static final int HANG_MILLIS = 50;

    private final ServerSocket listener = Endpoint.listen(1);
    private final List<Socket> queued = new ArrayList<>();

    /** False on a system that refuses a connection instead of letting it hang. */
    public boolean fill() {
        try {
            while (queued.size() < MOST_QUEUED) {
                queued.add(0, new Socket());
                queued.get(0).connect(listener.getLocalSocketAddress(), HANG_MILLIS);
            }
            return false;
        } catch (IOException e) {
            return e instanceof SocketTimeoutException;
        }
    }

    @Override
    public int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        queued.forEach(IOUtils::closeQuietly);
        listener.close();
    }
}
