package tinyjedis.tour;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisClientPool;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;

/** Failures that step 5's pool does not handle. Every pool has one connection. */
final class PoolScenes {
    private static final Duration IDLE = Duration.ofMillis(600);

    private PoolScenes() {}

    static void play(Redis redis) throws InterruptedException {
        droppedWhileIdle(redis);
        failover(redis);
    }

    private static void droppedWhileIdle(Redis redis) throws InterruptedException {
        scene("An idle connection is dropped");
        say("Redis drops the pool's connection. Bob borrows %d ms later.", IDLE.toMillis());
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            try (Client alice = pool.getClient()) {
                redis.kill(alice.call("CLIENT", "ID").asLong());
            }
            Thread.sleep(IDLE.toMillis()); // the time itself is what the pool goes by
            expectOwnValue(pool, "The pool's PING got no answer.");
        }
    }

    private static void failover(Redis newPrimary) {
        scene("A failover");
        say("The server becomes a replica, and its name now leads to another.");
        try (Redis old = ThrowawayRedis.start()) {
            Iterator<Redis> servers = List.of(old, newPrimary).iterator();
            try (RedisClientPool pool =
                    new RedisClientPool(() -> new Connection(servers.next().connect()), 1, Wait.DEADLINE)) {
                try (Client alice = pool.getClient()) {
                    old.admin().replicaof(Endpoint.LOOPBACK, ThrowawayRedis.freePort());
                    expect(false, "an error, not " + alice.set("alice", "kiwi"));
                } catch (RedisErrorException e) {
                    say("Alice's SET throws: %s", e.getMessage());
                }
                expectOwnValue(pool, "The pool has seen that error.");
            }
        }
    }

    private static void expectOwnValue(RedisClientPool pool, String why) {
        try (Client bob = pool.getClient()) {
            expect("plum".equals(bob.get("bob")), "Bob to get his own value");
            say("%s So Bob gets a new connection, and his \"plum\".", why);
        }
    }
}
