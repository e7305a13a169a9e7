package tinyjedis.benchmarks;

import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

/** Times the delayed link with no client in the way. */
final class BareSocket {
    private static final byte[] PING = utf8("PING\r\n");
    private static final int PONG_BYTES = "+PONG\r\n".length();
    private static final int PINGS = 100;

    /** Long enough that the cost of waking a thread cannot hide a queue. */
    private static final Duration CHECKED_DELAY = Duration.ofMillis(10);

    private BareSocket() {}

    /** A link that made requests queue up would punish every client that sends while it waits. */
    static void checkThatTheDelayIsLatency(Redis redis) throws IOException {
        long delay = CHECKED_DELAY.toMillis();
        double alone = millisOneAtATime(redis, CHECKED_DELAY);
        double overlapping = millisOverlapping(redis, CHECKED_DELAY);
        say("A delay of %d ms takes %.1f ms alone, and %.1f ms when requests overlap.", delay, alone, overlapping);
        expect(Math.min(alone, overlapping) >= delay, "every round trip to be delayed");
        expect(Math.max(alone, overlapping) < delay * 1.2, "no request to wait for another; is the machine busy?");
    }

    /** The median round trip. */
    static double millisOneAtATime(Redis redis, Duration delay) throws IOException {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        try (Relay link = new Relay(redis, delay);
                Socket socket = link.connect()) {
            for (int i = 0; i < PINGS; i++) {
                long sent = send(socket);
                millis.addValue((receive(socket) - sent) / 1e6);
            }
        }
        return Results.median(millis);
    }

    /** The median round trip when a request leaves several times in each delay. */
    private static double millisOverlapping(Redis redis, Duration delay) throws IOException {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        try (Relay link = new Relay(redis, delay);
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
                LockSupport.parkNanos(delay.toNanos() / 8);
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
