package tinyjedis.lab.wire;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/**
 * A network between a client and a real Redis, on which replies can be slow or held up.
 *
 * <p>The delay is latency, as on a long wire: each piece leaves that long after it came, however many
 * others are on their way.
 */
public final class Relay implements Endpoint, AutoCloseable {
    private final Redis redis;
    private final Duration delay;
    private final Peer peer;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    public Relay(Redis redis) {
        this(redis, Duration.ZERO);
    }

    public Relay(Redis redis, Duration delay) {
        this(redis, delay, Endpoint.listen(0));
    }

    public Relay(Redis redis, Duration delay, ServerSocket listener) {
        this.redis = redis;
        this.delay = delay;
        peer = new Peer(listener, this::relay);
    }

    @Override
    public int port() {
        return peer.port();
    }

    /** Requests still reach Redis, but no reply comes back until {@link #releaseReplies}. */
    public void holdReplies() {
        gate = new CountDownLatch(1);
    }

    public void releaseReplies() {
        gate.countDown();
    }

    private void relay(Socket client) throws IOException, InterruptedException {
        ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();
        try (client;
                Socket server = redis.connect(Duration.ZERO)) {
            Background.start(() -> forwardRequests(client, server));
            scheduleReplies(server, client, wire);
            wire.shutdown(); // what is on its way still arrives
            wire.awaitTermination(Wait.DEADLINE.toSeconds(), SECONDS);
        } finally {
            wire.shutdownNow();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a delivery fails only if the client has hung up
    private void scheduleReplies(Socket server, Socket client, ScheduledExecutorService wire) {
        try {
            byte[] buffer = new byte[8192];
            int count;
            while ((count = server.getInputStream().read(buffer)) > 0) {
                byte[] piece = Arrays.copyOf(buffer, count);
                wire.schedule(() -> deliver(piece, client), delay.toNanos(), NANOSECONDS);
            }
        } catch (IOException e) {
            // Either end hung up.
        }
    }

    private int deliver(byte[] piece, Socket client) throws IOException, InterruptedException {
        if (!gate.await(Wait.DEADLINE.toSeconds(), SECONDS)) {
            client.close();
        }
        client.getOutputStream().write(piece);
        return piece.length;
    }

    private static long forwardRequests(Socket client, Socket server) {
        try (server) {
            return client.getInputStream().transferTo(server.getOutputStream());
        } catch (IOException e) {
            return -1; // either end hung up
        }
    }

    @Override
    public void close() {
        peer.close();
    }
}
