package tinyjedis.soak;

import java.time.Duration;
import java.util.List;
import redis.clients.jedis.args.ClientPauseMode;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;
import tinyjedis.lab.server.ThrowawayRedis;

/** What is done to a run. */
enum Fault {
    KILL_CONNECTIONS,
    PAUSE_SERVER,
    RESTART_SERVER,
    INTERRUPT_THREADS;

    /** A pause lasts longer than this, so that replies come after their callers gave up. */
    static final Duration CLIENT_TIMEOUT = Duration.ofMillis(250);

    void inflict(ThrowawayRedis redis, List<Thread> threads) {
        switch (this) {
            case KILL_CONNECTIONS -> redis.admin().clientKill(new ClientKillParams().type(ClientType.NORMAL));
            case PAUSE_SERVER -> redis.admin().clientPause(CLIENT_TIMEOUT.toMillis() * 3 / 2, ClientPauseMode.ALL);
            case RESTART_SERVER -> redis.restart();
            case INTERRUPT_THREADS -> threads.forEach(Thread::interrupt);
        }
    }
}
