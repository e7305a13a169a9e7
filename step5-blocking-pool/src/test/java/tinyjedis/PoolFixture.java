package tinyjedis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Function;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.HoldUpDetector;

/** What the tests of a pool share. */
final class PoolFixture {
    static final Duration FOR_EVER = Duration.ofHours(1);

    /** One for all tests, so that it recognises a wait that it has seen before. */
    private static final HoldUpDetector DETECTOR = new HoldUpDetector();

    private PoolFixture() {}

    /** A pool for the lab's threads. The checker's -Dschedule plays on it too. */
    static Subject.Factory shared(int size) {
        return sockets -> {
            RedisClientPool pool = new RedisClientPool(() -> new Connection(sockets.get()), size, FOR_EVER);
            return new Subject(
                    key -> withClient(pool, client -> client.get(key)),
                    (key, value) -> withClient(pool, client -> client.set(key, value)),
                    pool::close);
        };
    }

    /** Returns once the thread is kept waiting. */
    static <T> Background<T> waiting(String name, Callable<T> borrow) {
        Background<T> thread = Background.start(name, borrow);
        if (!thread.awaitHeldUp(DETECTOR)) {
            thread.result(); // throws what it threw
            fail("%s should wait in getClient(), but was lent a client at once.", name);
        }
        return thread;
    }

    static <T> T withClient(RedisClientPool pool, Function<Client, T> use) {
        Client client = pool.getClient();
        try {
            return use.apply(client);
        } finally {
            pool.returnClient(client);
        }
    }

    static long borrowAndAskId(RedisClientPool pool) {
        return withClient(pool, PoolFixture::id);
    }

    /** Redis drops the client's connection, and a command finds that out. */
    static void breakConnection(Client client, Redis redis) {
        redis.kill(id(client));
        assertThatThrownBy(client::ping, "ping() on a dropped connection").isInstanceOf(RedisConnectionException.class);
    }

    /** The server's own name for the connection. */
    static long id(Client client) {
        return client.call("CLIENT", "ID").asLong();
    }
}
