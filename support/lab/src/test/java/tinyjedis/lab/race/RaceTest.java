package tinyjedis.lab.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.server.ThrowawayRedis;

class RaceTest {
    @Test
    void whatAnImpossibleScheduleSpoilsDoesNotCountAgainstTheNext() {
        Subject.Factory spoiledByWaiting = sockets -> {
            Jedis jedis = new Jedis(ConductedSocket.forJedis(sockets));
            ReentrantLock lock = new ReentrantLock();
            AtomicBoolean isSpoiled = new AtomicBoolean();
            return new Subject(
                    key -> {
                        isSpoiled.compareAndSet(false, lock.isLocked());
                        lock.lock();
                        try {
                            return jedis.get(key) + (isSpoiled.get() ? ", spoiled" : "");
                        } finally {
                            lock.unlock();
                        }
                    },
                    jedis::set,
                    jedis::close);
        };

        Tally tally = new Race(ThrowawayRedis.forTest(), spoiledByWaiting).everySchedule(3);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(6);
        assertThat(tally.impossible()).hasSize(84);
    }
}
