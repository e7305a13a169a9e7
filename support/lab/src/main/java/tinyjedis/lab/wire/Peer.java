package tinyjedis.lab.wire;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.IOUtils;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Background;

/** A loopback server that follows a script, for what Redis cannot be made to do. */
public final class Peer implements Endpoint, AutoCloseable {
    /** Runs once for each connection, which stays open afterwards unless the script closes it. */
    public interface Script {
        void follow(Socket socket) throws IOException, InterruptedException;
    }

    private final ServerSocket listener;
    private final Thread acceptor;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    public Peer(Script script) {
        this(Endpoint.listen(0), script);
    }

    public Peer(ServerSocket listener, Script script) {
        this.listener = listener;
        acceptor = new Thread(() -> accept(script));
        acceptor.start();
    }

    /** Answers the first request with these bytes, then stays silent. */
    public static Peer answering(String reply) {
        return new Peer(socket -> {
            if (socket.getInputStream().read(new byte[1024]) > 0) {
                socket.getOutputStream().write(Bytes.utf8(reply));
            }
        });
    }

    @Override
    public int port() {
        return listener.getLocalPort();
    }

    private void accept(Script script) {
        try {
            while (true) {
                start(listener.accept(), script);
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void start(Socket socket, Script script) {
        Thread thread = new Thread(() -> {
            try {
                socket.setTcpNoDelay(true);
                script.follow(socket);
            } catch (IOException | InterruptedException e) {
                // Either end hung up, which many tests intend.
                IOUtils.closeQuietly(socket);
            }
        });
        sockets.add(socket);
        threads.add(thread);
        thread.start();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(listener);
        Background.join(acceptor);
        threads.forEach(Thread::interrupt);
        sockets.forEach(IOUtils::closeQuietly);
        threads.forEach(Background::join);
    }
}
