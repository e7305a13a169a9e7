package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** Pretends to be Redis, to see what the real Jedis sends. */
final class FakeServer {
    /** An error is the one reply that fits every command. */
    private static final String REPLY = "-ERR this is not Redis\r\n";

    private FakeServer() {}

    /** Returns the request of one call. That call throws our error, so capture each call by itself. */
    @SuppressWarnings("ReturnValueIgnored")
    static byte[] capture(Function<Jedis, ?> oneCall) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket listener = new ServerSocket(0, 1, loopback);
                Socket jedisEnd = new Socket(loopback, listener.getLocalPort());
                Socket serverEnd = listener.accept();
                Jedis jedis = new Jedis(() -> jedisEnd)) {
            serverEnd.getOutputStream().write(REPLY.getBytes(UTF_8)); // it waits in the socket until Jedis reads
            FutureTask<byte[]> request = new FutureTask<>(serverEnd.getInputStream()::readAllBytes);
            new Thread(request).start(); // reads while Jedis writes, until the output is shut down

            jedisEnd.setSoTimeout(5_000);
            try {
                oneCall.apply(jedis);
            } catch (JedisDataException ourError) {
                // Expected. We want only the request.
            }
            jedisEnd.shutdownOutput();
            return request.get(5, SECONDS);
        }
    }
}
