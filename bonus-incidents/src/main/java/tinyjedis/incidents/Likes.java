package tinyjedis.incidents;

import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** Incident 7. A user likes a post, and is told how many likes it has. */
public interface Likes {
    long like(RedisClient jedis, String post, String user);

    long like(RedisCommands<String, String> lettuce, String post, String user);

    record Broken(Consumer<Exception> log) implements Likes {
        @Override
        public long like(RedisClient jedis, String post, String user) {
            try {
                return jedis.incr(post);
            } catch (JedisConnectionException e) {
                log.accept(e);
                return jedis.incr(post);
            }
        }

        @Override
        public long like(RedisCommands<String, String> lettuce, String post, String user) {
            return lettuce.incr(post);
        }
    }

    record Fixed(Consumer<Exception> log) implements Likes {
        @Override
        public long like(RedisClient jedis, String post, String user) {
            try {
                jedis.sadd(post, user);
            } catch (JedisConnectionException e) {
                log.accept(e);
                jedis.sadd(post, user);
            }
            return jedis.scard(post);
        }

        @Override
        public long like(RedisCommands<String, String> lettuce, String post, String user) {
            lettuce.sadd(post, user);
            return lettuce.scard(post);
        }
    }
}
