package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.lab.Bytes.visible;

import java.time.Duration;
import java.util.List;
import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.lab.server.Redis;

/** Shows what the real Jedis sends, and then sends the same commands to Redis with our own encoder. */
public final class Main {
    public static void main(String[] args) throws Exception {
        try (Redis redis = Redis.forDemo(List.of("monkey"));
                Connection connection = Connection.open(redis.host(), redis.port(), Duration.ofSeconds(2))) {
            System.out.println("Jedis sends:   " + visible(FakeServer.capture(jedis -> jedis.set("monkey", "2019"))));
            System.out.println("Jedis sends:   " + visible(FakeServer.capture(jedis -> jedis.get("monkey"))));

            byte[] key = "monkey".getBytes(UTF_8);
            byte[] value = "2019".getBytes(UTF_8);
            for (byte[] request : List.of(Protocol.encode(SET, key, value), Protocol.encode(GET, key))) {
                System.out.println("We send:       " + visible(request));
                System.out.println("Redis answers: " + visible(connection.sendCommand(request)));
            }
        }
    }
}
