package tinyjedis.incidents;

import java.time.Duration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;

/** Incident 5. Makes the client through which a service reads its users' sessions. */
public interface Sessions {
    RedisClient connect(HostAndPort address);

    record Broken() implements Sessions {
        @Override
        public RedisClient connect(HostAndPort address) {
            ConnectionPoolConfig pool = new ConnectionPoolConfig();
            return RedisClient.builder().hostAndPort(address).poolConfig(pool).build();
        }
    }

    record Fixed() implements Sessions {
        @Override
        public RedisClient connect(HostAndPort address) {
            ConnectionPoolConfig pool = new ConnectionPoolConfig();
            pool.setTimeBetweenEvictionRuns(Duration.ofMillis(250)); // well below the idle limit of 1 s
            return RedisClient.builder().hostAndPort(address).poolConfig(pool).build();
        }
    }
}
