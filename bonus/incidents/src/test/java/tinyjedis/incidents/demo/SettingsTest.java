package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.ClientOptions;
import java.io.IOException;
import java.util.List;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettucePoolingClientConfiguration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.JedisPool;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

/** The defaults in docs/redis-errors.md. */
@SuppressWarnings("deprecation") // JedisPool
class SettingsTest {
    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

    @Test
    void thisSpringBootHasKeepAliveOn() throws IOException {
        try (SpringApp app = new SpringApp(redis, "")) {
            ClientOptions options = lettuceSettings(app).getClientOptions().orElseThrow();

            assertThat(options.getSocketOptions().isKeepAlive()).isTrue();
        }
    }

    @Test
    void aJedisPoolWithNoConfigNeverChecksOrClosesIdleConnections() {
        try (JedisPool pool = new JedisPool(redis.host(), redis.port())) {
            assertThat(pool.getTestWhileIdle()).isFalse();
            assertThat(pool.getDurationBetweenEvictionRuns()).isNegative();
        }
    }

    @Test
    void theDefaultsAreThoseInTheTable() throws IOException {
        try (SpringApp lettuce = new SpringApp(redis, "");
                SpringApp jedis = new SpringApp(redis, "spring.data.redis.client-type=jedis")) {
            GenericObjectPoolConfig<?> plain = new ConnectionPoolConfig();
            GenericObjectPoolConfig<?> springJedis = ((JedisConnectionFactory) jedis.factory()).getPoolConfig();
            GenericObjectPoolConfig<?> springLettuce = lettuceSettings(lettuce).getPoolConfig();
            for (GenericObjectPoolConfig<?> pool : List.of(plain, springJedis, springLettuce)) {
                assertThat(pool.getMaxTotal()).isEqualTo(8);
                assertThat(pool.getMaxIdle()).isEqualTo(8);
                assertThat(pool.getMaxWaitDuration()).as("for ever").isNegative();
                assertThat(pool.getTestOnBorrow()).isFalse();
                assertThat(pool.getFairness()).isFalse();
            }
            for (GenericObjectPoolConfig<?> pool : List.of(plain, springJedis)) {
                assertThat(pool.getTestWhileIdle()).isTrue();
                assertThat(pool.getDurationBetweenEvictionRuns()).hasSeconds(30);
                assertThat(pool.getMinEvictableIdleDuration())
                        .as("then an idle connection is closed")
                        .hasSeconds(60);
            }
            assertThat(springLettuce.getTestWhileIdle()).isFalse();
            assertThat(DefaultJedisClientConfig.builder().build().getSocketTimeoutMillis())
                    .isEqualTo(2000);
            assertThat(DefaultJedisClientConfig.builder().build().getBlockingSocketTimeoutMillis())
                    .as("for ever")
                    .isZero();
            assertThat(((JedisConnectionFactory) jedis.factory()).getTimeout()).isEqualTo(2000);
            assertThat(lettuceSettings(lettuce).getCommandTimeout()).hasSeconds(60);
        }
    }

    @Test
    void lettucesPoolIsNotUsedForPlainCommands() throws IOException {
        try (SpringApp app = new SpringApp(redis, "spring.data.redis.lettuce.pool.enabled=true")) {
            Background.together(32, thread -> app.template().opsForValue().increment("visits"));

            assertThat(ClientList.of(redis).clients()).hasSize(1);
        }
    }

    private static LettucePoolingClientConfiguration lettuceSettings(SpringApp app) {
        return (LettucePoolingClientConfiguration) ((LettuceConnectionFactory) app.factory()).getClientConfiguration();
    }
}
