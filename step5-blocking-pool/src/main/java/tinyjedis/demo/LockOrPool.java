package tinyjedis.demo;

import static tinyjedis.lab.Narrator.expect;
import static tinyjedis.lab.Narrator.say;
import static tinyjedis.lab.Narrator.scene;
import static tinyjedis.lab.Narrator.show;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import tinyjedis.Client;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.Background;
import tinyjedis.lab.Redis;
import tinyjedis.lab.Relay;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Role;
import tinyjedis.lab.race.Subject;

/** Measures what a lock and a pool get done when the network takes time. */
final class LockOrPool {
    private static final Duration DELAY = Duration.ofMillis(5);
    private static final int POOL_SIZE = 4;
    private static final int GETS_EACH = 15;

    private LockOrPool() {}

    static void play(Redis redis) {
        scene("Why a pool and not a lock");
        Race.storeValues(redis);
        say(
                "%d threads GET their own keys, and the lab delays each reply by %d ms.",
                Role.ALL.size(), DELAY.toMillis());
        try (Relay network = new Relay(redis, DELAY);
                Client shared = new Client(network.host(), network.port());
                RedisClientPool pool = new RedisClientPool(network.host(), network.port(), POOL_SIZE)) {
            measure("a lock", key -> {
                synchronized (shared) {
                    return shared.get(key);
                }
            });
            measure("a pool of " + POOL_SIZE, key -> {
                try (Client client = pool.getClient()) {
                    return client.get(key);
                }
            });
        }
        say("Both are right. Behind a lock, every thread also sits out every other thread's round trip.");
    }

    private static void measure(String name, Subject.Get get) {
        long start = System.nanoTime();
        List<Long> rightPerThread = Background.together(Role.ALL.size(), thread -> {
            Role role = Role.ALL.get(thread);
            return IntStream.range(0, GETS_EACH)
                    .filter(i -> role.value().equals(get.apply(role.key())))
                    .count();
        });
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        long right = rightPerThread.stream().mapToLong(Long::longValue).sum();
        int asked = Role.ALL.size() * GETS_EACH;
        show("  %-12s %s of %s right in %s ms: %s requests/s"
                .formatted(name, right, asked, millis, asked * 1000L / millis));
        expect(right == asked, "every reply to be right");
    }
}
