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
    INTERRUPT_THREADS,
    FAIL_OVER,
    THROW_IN_MID_COMMAND;

    /** A pause lasts longer than this, so that replies come after their callers gave up. */
    static final Duration CLIENT_TIMEOUT = Duration.ofMillis(250);

    boolean losesData() {
        return this == RESTART_SERVER || this == FAIL_OVER;
    }

    void inflict(Servers servers, List<Thread> threads) {
        ThrowawayRedis redis = servers.primary();
        switch (this) {
            case KILL_CONNECTIONS -> redis.admin().clientKill(new ClientKillParams().type(ClientType.NORMAL));
            case PAUSE_SERVER -> redis.admin().clientPause(CLIENT_TIMEOUT.toMillis() * 3 / 2, ClientPauseMode.ALL);
            case RESTART_SERVER -> redis.restart();
            case INTERRUPT_THREADS -> threads.forEach(Thread::interrupt);
            case FAIL_OVER -> servers.failOver();
            case THROW_IN_MID_COMMAND -> servers.throwAfterTheNextWrites(5);
        }
    }
}
