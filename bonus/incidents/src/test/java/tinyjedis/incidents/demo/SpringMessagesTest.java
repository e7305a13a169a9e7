package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.serializer.JacksonJsonRedisSerializer;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;

/** Spring's messages in docs/redis-errors.md that no incident shows. */
class SpringMessagesTest {
    record User(String name) {}

    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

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

    @Test
    void thePortTakesOnlyTls(@TempDir Path folder) throws IOException {
        try (ThrowawayRedis secure = ThrowawayRedis.start();
                SpringApp app = new SpringApp(TlsPort.open(secure, folder), "")) {
            assertThatThrownBy(() -> app.template().hasKey("fruit")).hasMessage("Unable to connect to Redis");
        }
    }

    @Test
    void jsonWithNoTypeComesBackAsAMap() {
        var untyped = new JacksonJsonRedisSerializer<>(Object.class);
        byte[] stored = untyped.serialize(new User("Alice"));

        assertThatThrownBy(() -> ((User) untyped.deserialize(stored)).name())
                .hasMessageContaining("LinkedHashMap cannot be cast");
    }

    @Test
    void springsJedisNeedsHello() throws IOException {
        String[] withoutHello =
                redis.isAtLeast("6.0") ? new String[] {"--rename-command", "HELLO", "HIDDEN"} : new String[0];
        try (ThrowawayRedis old = ThrowawayRedis.start(withoutHello);
                SpringApp jedis = new SpringApp(old, "spring.data.redis.client-type=jedis");
                SpringApp lettuce = new SpringApp(old, "")) {
            assertThatThrownBy(() -> jedis.template().hasKey("fruit"))
                    .hasStackTraceContaining("Server does not support HELLO");
            assertThat(lettuce.template().hasKey("fruit")).isFalse();
        }
    }

    @Test
    void springWrapsJedissEmptyPool() throws IOException {
        redis.assumeVersion("6.0", "HELLO, without which Spring's Jedis does not connect,");
        String properties = """
                spring.data.redis.client-type=jedis
                spring.data.redis.jedis.pool.max-active=1
                spring.data.redis.jedis.pool.max-wait=1ms
                """;
        try (SpringApp app = new SpringApp(redis, properties);
                RedisConnection only = app.factory().getConnection()) {
            only.multi();

            assertThatThrownBy(() -> app.template().hasKey("fruit"))
                    .isInstanceOf(InvalidDataAccessApiUsageException.class)
                    .hasMessage("Could not get a resource from the pool")
                    .rootCause()
                    .hasMessageStartingWith("Timeout waiting for idle object");
        }
    }

    @Test
    void aTaskRunsWhileTheServiceStops() throws IOException {
        StringRedisTemplate template;
        try (SpringApp app = new SpringApp(redis, "")) {
            template = app.template();
            ((LettuceConnectionFactory) app.factory()).stop();
            assertThatThrownBy(() -> template.hasKey("fruit")).hasMessageContaining("has been STOPPED");
        }
        assertThatThrownBy(() -> template.hasKey("fruit"))
                .hasMessageContaining("was destroyed and cannot be used anymore");
    }

    @Test
    void aThreadIsInterruptedWhileItWaitsForAReply() throws IOException {
        try (Relay network = new Relay(redis);
                SpringApp app = new SpringApp(network, "")) {
            app.template().hasKey("visits");
            network.holdReplies();
            Request visit = Request.start(() -> app.template().opsForValue().increment("visits"));
            Wait.until("the command to run", () -> redis.admin().exists("visits"));

            visit.cancel();

            assertThat(visit.await().failure()).hasStackTraceContaining("Command interrupted");
            network.releaseReplies();
        }
    }

    @Test
    void theServiceStopsWhileAWorkerWaitsForAReply() throws IOException {
        Request worker;
        try (SpringApp app = new SpringApp(redis, "")) {
            worker = Request.start(() -> app.template().opsForList().leftPop("jobs", Duration.ofSeconds(30)));
            redis.awaitClient("cmd=blpop");
        }

        assertThat(worker.await().failure()).hasRootCauseMessage("Connection closed");
    }
}
