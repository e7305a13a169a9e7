package tinyjedis.lab.wire;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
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
    @SuppressWarnings("ArrayRecordComponent") // sent, never compared
    private record Piece(byte[] bytes, long dueNanos) {
        static final Piece END = new Piece(new byte[0], 0);

        /** Before JDK 21, {@code Thread.sleep} rounds to whole milliseconds. */
        void awaitDue() throws InterruptedException {
            for (long left; (left = dueNanos - System.nanoTime()) > 0; ) {
                LockSupport.parkNanos(left);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
        }
    }

    private final Redis redis;
    private final Duration delay;
    private final Peer peer;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    public Relay(Redis redis) {
        this(redis, Duration.ZERO);
    }

    public Relay(Redis redis, Duration delay) {
        this(redis, delay, Endpoint.listen());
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
        Socket server = redis.connect(Duration.ZERO);
        BlockingQueue<Piece> onTheirWay = new LinkedBlockingQueue<>();
        Background<Long> requests = Background.start(() -> forwardRequests(client, server));
        Background<Boolean> replies = Background.start(() -> collectReplies(server, onTheirWay));
        try (client;
                server) {
            Piece piece = onTheirWay.take();
            while (!piece.equals(Piece.END) && gate.await(Wait.DEADLINE.toSeconds(), SECONDS)) {
                piece.awaitDue();
                client.getOutputStream().write(piece.bytes);
                piece = onTheirWay.take();
            }
        } finally {
            requests.result();
            replies.result();
        }
    }

    /** Has a thread of its own, so that a piece's time starts when it comes, not when the one before it leaves. */
    private boolean collectReplies(Socket server, BlockingQueue<Piece> onTheirWay) {
        try {
            byte[] buffer = new byte[8192];
            int count;
            while ((count = server.getInputStream().read(buffer)) > 0) {
                onTheirWay.add(new Piece(Arrays.copyOf(buffer, count), System.nanoTime() + delay.toNanos()));
            }
        } catch (IOException e) {
            // Either end hung up.
        }
        return onTheirWay.add(Piece.END);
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
