package tinyjedis.incidents;

import java.time.Duration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;

/** Jedis settings to start from. Those for Spring Boot are in starting.properties. */
public final class StartingConfiguration {
    private StartingConfiguration() {}

    /** Call it once, share the client between all threads, and close it when the service stops. */
    public static RedisClient connect(HostAndPort address) {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(20); // rate x time held, doubled
        pool.setMaxIdle(20); // incident 8
        pool.setMaxWait(Duration.ofMillis(500)); // incidents 1 to 3

        JedisClientConfig client = DefaultJedisClientConfig.builder()
                .clientName("shop") // shown by CLIENT LIST
                .connectionTimeoutMillis(1000)
                .socketTimeoutMillis(2000)
                .build();

        return RedisClient.builder()
                .hostAndPort(address)
                .clientConfig(client)
                .poolConfig(pool)
                .build();
    }
}
