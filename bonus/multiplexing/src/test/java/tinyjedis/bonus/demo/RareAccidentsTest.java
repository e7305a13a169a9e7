package tinyjedis.bonus.demo;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import tinyjedis.RedisConnectionException;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** Two more ways to shift the replies. These tests know the lesson's code, so the library does not run them. */
class RareAccidentsTest {
    private final Redis redis = ThrowawayRedis.forTest();

    /** No real lack of memory can be aimed at one line, so the test replaces the second queue. */
    @Test
    void aCallThatGetsIntoOnlyOneQueueStopsTheClient() throws ReflectiveOperationException {
        try (MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port())) {
            Field unsent = MultiplexedClient.class.getDeclaredField("unsent");
            unsent.setAccessible(true);
            unsent.set(client, new LinkedBlockingQueue<byte[]>() {
                @Override
                public boolean add(byte[] request) {
                    throw new OutOfMemoryError("staged");
                }
            });

            assertThatThrownBy(() -> client.get("alice")).isInstanceOf(OutOfMemoryError.class);
            assertThatThrownBy(() -> client.get("bob")).isInstanceOf(RedisConnectionException.class);
        }
    }

    /** Where a server allows it, this command sends back any bytes that it is given. */
    @Test
    void debugIsRefused() {
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port())) {
            assertThatThrownBy(() -> pipeline.call("DEBUG", "ERROR", "a\r\n+b"))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }
}
