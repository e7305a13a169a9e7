package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.lab.Bytes.visible;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import tinyjedis.Connection;
import tinyjedis.lab.server.Redis;

/** Sends a command as plain text, and waits for the reply. */
public final class Main {
    private static final Duration TIMEOUT = Duration.ofSeconds(1);

    public static void main(String[] args) throws IOException {
        String request = "set ant 123456";

        // The lab starts a Redis. It is told which keys we write, in case the server is your own.
        try (Redis redis = Redis.forDemo(List.of("ant"));
                Connection connection = Connection.open(redis.host(), redis.port(), TIMEOUT)) {
            System.out.println("Sending:  " + visible(request));
            byte[] reply = connection.sendCommand(request.getBytes(UTF_8));
            System.out.println("Received: " + visible(reply));
        } catch (SocketTimeoutException e) {
            System.out.println("No reply came. The read hung until its timeout of " + TIMEOUT.toMillis() + " ms.");
            System.out.println("If the request has no \\r\\n at its end, try adding that.");
        }
    }
}
