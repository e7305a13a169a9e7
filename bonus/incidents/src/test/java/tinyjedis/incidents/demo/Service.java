package tinyjedis.incidents.demo;

import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;
import redis.clients.jedis.RedisClient;
import tinyjedis.incidents.News;
import tinyjedis.incidents.Workers;
import tinyjedis.lab.server.Endpoint;

/**
 * A service's clients, with the pool settings of incidents 8 and 9 and a timeout of 2 seconds. Each is made when it is
 * first used, so the service starts at its first call.
 */
@SuppressWarnings("deprecation") // JedisPool
final class Service implements AutoCloseable {
    private final Endpoint redis;
    private JedisPool pool;
    private RedisClient jedis;
    private io.lettuce.core.RedisClient lettuce;
    private StatefulRedisConnection<String, String> shared;
    private SpringApp spring;

    Service(Endpoint redis) {
        this.redis = redis;
    }

    JedisPool pool() {
        if (pool == null) {
            pool = new JedisPool(new JedisPoolConfig(), redis.host(), redis.port());
        }
        return pool;
    }

    RedisClient jedis() {
        if (jedis == null) {
            jedis = RedisClient.builder()
                    .hostAndPort(Scenes.address(redis))
                    .poolConfig(new News.Fixed().poolConfig())
                    .build();
        }
        return jedis;
    }

    io.lettuce.core.RedisClient lettuce() {
        if (lettuce == null) {
            lettuce =
                    io.lettuce.core.RedisClient.create(new RedisURI(redis.host(), redis.port(), Duration.ofSeconds(2)));
        }
        return lettuce;
    }

    StatefulRedisConnection<String, String> shared() {
        if (shared == null) {
            shared = lettuce().connect();
        }
        return shared;
    }

    StringRedisTemplate spring() throws IOException {
        if (spring == null) {
            spring = new SpringApp(redis, new Workers.Fixed().properties() + "spring.data.redis.timeout=2s");
        }
        return spring.template();
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable client : Arrays.asList(pool, jedis, lettuce, spring)) {
            if (client != null) {
                client.close();
            }
        }
    }
}
