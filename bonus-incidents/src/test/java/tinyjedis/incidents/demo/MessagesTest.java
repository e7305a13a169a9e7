package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.core.RedisTemplate;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClient;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.wire.Relay;

/** Rows of the lesson's lookup table that no incident shows. */
class MessagesTest {
    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

    @Test
    void anUnclosedPipelineKeepsItsConnection() {
        try (RedisClient client = RedisClient.create(Scenes.address(redis))) {
            var pipeline = client.pipelined();
            pipeline.incr("visits");
            pipeline.sync();
            assertThat(client.getPool().getNumActive()).isOne();

            pipeline.close();
            assertThat(client.getPool().getNumActive()).isZero();
        }
    }

    @Test
    void thePoolsMessageHasOtherCauses() {
        RedisClient client = RedisClient.create(Scenes.address(redis));
        client.getPool().setMaxTotal(1);
        client.getPool().setBlockWhenExhausted(false);
        try (client;
                Connection only = client.getPool().getResource()) {
            assertThatThrownBy(client::ping)
                    .hasMessage("Could not get a resource from the pool")
                    .hasRootCauseMessage("Pool exhausted");
        }

        assertThatThrownBy(client::ping)
                .hasMessage("Could not get a resource from the pool")
                .hasRootCauseMessage("Pool not open");
    }

    @Test
    void aJedisIsUsedAfterATimeout() {
        try (Relay network = new Relay(redis);
                Jedis jedis = new Jedis(() -> network.connect(Scenes.SHORT_WAIT))) {
            network.holdReplies();

            assertThatThrownBy(jedis::ping).hasCauseInstanceOf(SocketTimeoutException.class);
            assertThatThrownBy(jedis::ping).hasMessage("Attempting to write to a broken connection.");
        }
    }

    @Test
    void theDefaultSerialiserChangesKeysAndValues() throws IOException {
        try (SpringApp app = new SpringApp(redis, "")) {
            RedisTemplate<Object, Object> template = new RedisTemplate<>();
            template.setConnectionFactory(app.factory());
            template.afterPropertiesSet();

            template.opsForValue().set("visits", 1);
            assertThat(app.template().opsForValue().get("visits")).isNull();
            assertThat(redis.admin().randomBinaryKey()).startsWith(0xac, 0xed, 0x00, 0x05, 't', 0x00);
            assertThatThrownBy(() -> template.opsForValue().increment("visits"))
                    .hasRootCauseMessage("ERR value is not an integer or out of range");

            template.opsForValue().increment("clicks");
            assertThatThrownBy(() -> template.opsForValue().get("clicks")).hasMessageContaining("Cannot deserialize");
        }
    }

    @Test
    void springSendsNoPassword() throws IOException {
        try (ThrowawayRedis guarded = ThrowawayRedis.start();
                SpringApp app = new SpringApp(guarded, "spring.redis.password=secret")) {
            guarded.admin().configSet("requirepass", "secret");

            assertThatThrownBy(() -> app.template().hasKey("fruit"))
                    .hasMessage("Unable to connect to Redis")
                    .rootCause()
                    .hasMessageStartingWith("NOAUTH");
        }
    }
}
