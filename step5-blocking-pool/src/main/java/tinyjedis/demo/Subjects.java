package tinyjedis.demo;

import java.net.Socket;
import java.time.Duration;
import java.util.function.Supplier;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.providers.PooledConnectionProvider;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.race.ConductedSocket;
import tinyjedis.lab.race.Subject;

/** What this step lets the lab's threads share. */
final class Subjects {
    private Subjects() {}

    static RedisClientPool newPool(Supplier<Socket> sockets, int size) {
        return new RedisClientPool(() -> new Connection(sockets.get()), size, Duration.ofSeconds(5));
    }

    static Subject.Factory poolOf(int size) {
        return sockets -> {
            RedisClientPool pool = newPool(sockets, size);
            return new Subject(
                    key -> {
                        try (Client client = pool.getClient()) {
                            return client.get(key);
                        }
                    },
                    (key, value) -> {
                        try (Client client = pool.getClient()) {
                            return client.set(key, value);
                        }
                    },
                    pool::close);
        };
    }

    /** RedisClient is Jedis's pooled client: it borrows a connection for each command. */
    static Subject pooledJedis(Supplier<Socket> sockets) {
        JedisClientConfig config = DefaultJedisClientConfig.builder().resp2().build();
        ConnectionFactory connections = new ConnectionFactory(ConductedSocket.forJedis(sockets), config);
        RedisClient jedis = RedisClient.builder()
                .clientConfig(config)
                .connectionProvider(new PooledConnectionProvider(connections))
                .build();
        return new Subject(jedis::get, jedis::set, jedis::close);
    }
}
