package tinyjedis.benchmarks;

import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;

import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

/** Times the delayed link with no client in the way. */
final class BareSocket {
    private static final byte[] PING = utf8("PING\r\n");
    private static final int PONG_BYTES = "+PONG\r\n".length();
    private static final int PINGS = 300;
    private static final double DELAY_MILLIS = Link.DELAY.toNanos() / 1e6;

    private BareSocket() {}

    /** A link that made requests queue up would punish every client that sends while it waits. */
    static void checkThatTheDelayIsLatency(Redis redis) throws IOException {
        double alone = millisOneAtATime(redis);
        double overlapping = millisOverlapping(redis);
        say("At +1 ms a bare socket's round trip takes %.2f ms alone, and %.2f ms overlapping.", alone, overlapping);
        expect(Math.min(alone, overlapping) >= DELAY_MILLIS, "every round trip to be delayed");
        expect(overlapping < alone + DELAY_MILLIS / 5, "no request to wait for another; is the machine busy?");
    }

    /** The median round trip. */
    static double millisOneAtATime(Redis redis) throws IOException {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        try (Relay link = new Relay(redis, Link.DELAY);
                Socket socket = link.connect()) {
            for (int i = 0; i < PINGS; i++) {
                long sent = send(socket);
                millis.addValue((receive(socket) - sent) / 1e6);
            }
        }
        return Results.median(millis);
    }

    /** The median round trip when a request leaves several times in each delay. */
    private static double millisOverlapping(Redis redis) throws IOException {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        try (Relay link = new Relay(redis, Link.DELAY);
                Socket socket = link.connect()) {
            Background<long[]> receiver = Background.start(() -> {
                long[] received = new long[PINGS];
                for (int i = 0; i < PINGS; i++) {
                    received[i] = receive(socket);
                }
                return received;
            });
            long[] sent = new long[PINGS];
            for (int i = 0; i < PINGS; i++) {
                LockSupport.parkNanos(Link.DELAY.toNanos() / 8);
                sent[i] = send(socket);
            }
            long[] received = receiver.result();
            for (int i = 0; i < PINGS; i++) {
                millis.addValue((received[i] - sent[i]) / 1e6);
            }
        }
        return Results.median(millis);
    }

    private static long send(Socket socket) throws IOException {
        long now = System.nanoTime();
        socket.getOutputStream().write(PING);
        return now;
    }

    private static long receive(Socket socket) throws IOException {
        socket.getInputStream().skipNBytes(PONG_BYTES);
        return System.nanoTime();
    }
}
