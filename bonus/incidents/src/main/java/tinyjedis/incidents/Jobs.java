package tinyjedis.incidents;

import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Incident 10. A job queue on Lettuce. The whole service uses the connection {@code shared}. */
public interface Jobs {
    KeyValue<String, String> next(RedisClient client, RedisCommands<String, String> shared);

    /** Both writes must happen together. */
    List<Object> finish(StringRedisTemplate spring, String job);

    record Broken() implements Jobs {
        @Override
        public KeyValue<String, String> next(RedisClient client, RedisCommands<String, String> shared) {
            return shared.blpop(30, "jobs");
        }

        @Override
        public List<Object> finish(StringRedisTemplate spring, String job) {
            spring.multi();
            spring.opsForSet().remove("running", job);
            spring.opsForSet().add("done", job);
            return spring.exec();
        }
    }

    record Fixed() implements Jobs {
        @Override
        public KeyValue<String, String> next(RedisClient client, RedisCommands<String, String> shared) {
            try (StatefulRedisConnection<String, String> own = client.connect()) {
                return own.sync().blpop(30, "jobs");
            }
        }

        @Override
        public List<Object> finish(StringRedisTemplate spring, String job) {
            return spring.execute(new SessionCallback<List<Object>>() {
                @Override
                public <K, V> List<Object> execute(RedisOperations<K, V> session) {
                    try {
                        spring.multi(); // until we return, this thread's commands use one connection
                        spring.opsForSet().remove("running", job);
                        spring.opsForSet().add("done", job);
                    } catch (RuntimeException e) {
                        discard(spring, e);
                        throw e;
                    }
                    return spring.exec();
                }
            });
        }

        private static void discard(StringRedisTemplate spring, RuntimeException failure) {
            try {
                spring.discard();
            } catch (RuntimeException e) {
                failure.addSuppressed(e);
            }
        }
    }
}
