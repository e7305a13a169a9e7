package tinyjedis.tour;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.PoolTimeoutException;
import tinyjedis.RedisClientPool;
import tinyjedis.RedisConnectionException;
import tinyjedis.demo.SimplePool;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;

/** Three accidents, each on the simple pool and then on the finished one. Every pool has one connection. */
final class Accidents {
    private static final Duration SHORT_TIMEOUT = Duration.ofMillis(100);
    private static final Duration MAX_WAIT = Duration.ofMillis(50);

    private Accidents() {}

    static void play(Redis redis) throws InterruptedException {
        Race.storeValues(redis);
        scene("Accidents");
        say("A leak: Alice never gives her client back, and Bob borrows.");
        simpleWaitsForEver(redis);
        finishedHasADeadline(redis);
        say("A double return: Alice gives hers back twice. Bob and Carol borrow.");
        simpleLendsTwice(redis);
        finishedLendsOnce(redis);
        say("A broken connection: Alice's GET times out, and Bob borrows next.");
        simpleLendsADeadClient(redis);
        finishedReconnects(redis);
    }

    private static void simpleWaitsForEver(Redis redis) throws InterruptedException {
        SimplePool pool = simplePool(redis);
        try (Client alice = pool.getClient()) {
            Background.start(pool::getClient).awaitParked().cancel();
            verdict("simple", "Bob waits in take(), until we interrupt him.");
        }
    }

    private static void finishedHasADeadline(Redis redis) {
        try (RedisClientPool pool = finishedPool(redis);
                Client alice = pool.getClient()) {
            expectRefusal(pool, "Bob");
        }
    }

    private static void simpleLendsTwice(Redis redis) throws InterruptedException {
        SimplePool pool = simplePool(redis);
        try (Client alice = pool.getClient()) {
            pool.returnClient(alice);
            pool.returnClient(alice);
            Client bob = pool.getClient();
            Client carol = pool.getClient();
            expect(bob == carol, "one client with two owners");
            verdict("simple", "both hold the same client, and step 4's bug is back.");
        }
    }

    private static void finishedLendsOnce(Redis redis) {
        try (RedisClientPool pool = finishedPool(redis)) {
            Client alice = pool.getClient();
            pool.returnClient(alice);
            pool.returnClient(alice);
            try (Client bob = pool.getClient()) {
                expectRefusal(pool, "Bob holds it alone. Carol");
            }
        }
    }

    private static void simpleLendsADeadClient(Redis redis) throws InterruptedException {
        try (Relay network = new Relay(redis)) {
            SimplePool pool = simplePool(network);
            Client alice = pool.getClient();
            timeOut(alice, network);
            pool.returnClient(alice);
            try {
                expect(false, "a dead client, not " + pool.getClient().get("bob"));
            } catch (RedisConnectionException e) {
                verdict("simple", "Bob gets her closed client. So will every later borrower.");
            }
        }
    }

    private static void finishedReconnects(Redis redis) {
        // Only Alice's connection has a short timeout, so that Bob's GET has time on a slow machine.
        Iterator<Duration> timeouts = List.of(SHORT_TIMEOUT, Wait.DEADLINE).iterator();
        try (Relay network = new Relay(redis);
                RedisClientPool pool =
                        new RedisClientPool(() -> new Connection(network.connect(timeouts.next())), 1, MAX_WAIT)) {
            try (Client alice = pool.getClient()) {
                timeOut(alice, network);
            }
            try (Client bob = pool.getClient()) {
                expect("plum".equals(bob.get("bob")), "Bob to get his own value");
                verdict("finished", "Bob gets a new connection, and his \"plum\".");
            }
        }
    }

    private static void timeOut(Client alice, Relay network) {
        network.holdReplies();
        try {
            expect(false, "a timeout, not " + alice.get("alice"));
        } catch (RedisConnectionException e) {
            network.releaseReplies();
        }
    }

    private static void expectRefusal(RedisClientPool pool, String who) {
        try (Client client = pool.getClient()) {
            expect(false, "the pool to refuse one borrower too many");
        } catch (PoolTimeoutException e) {
            verdict("finished", who + " gets a PoolTimeoutException.");
        }
    }

    private static SimplePool simplePool(Endpoint server) {
        return new SimplePool(List.of(new Client(new Connection(server.connect(SHORT_TIMEOUT)))));
    }

    private static RedisClientPool finishedPool(Endpoint server) {
        return new RedisClientPool(() -> new Connection(server.connect()), 1, MAX_WAIT);
    }

    private static void verdict(String pool, String what) {
        show("  %-9s %s".formatted(pool + ":", what));
    }
}
