package tinyjedis.demo;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.PoolTimeoutException;
import tinyjedis.RedisClientPool;
import tinyjedis.RedisConnectionException;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

/** Three accidents, each on a first-draft pool and then on the finished one. Every pool has one connection. */
final class Accidents {
    private static final Duration PATIENCE = Duration.ofMillis(300);

    private Accidents() {}

    static void play(Redis redis) throws IOException, InterruptedException {
        Race.storeValues(redis);
        scene("A first draft, and three accidents");
        say("A leak: Alice's own code throws while she holds the only connection.");
        draftLeaks(redis);
        poolDoesNotLeak(redis);
        say("A double return: Alice gives her client back twice, then Bob and Carol borrow.");
        draftLendsTwice(redis);
        poolLendsOnce(redis);
        say("A timeout: Alice's GET times out, its reply comes late, and Bob borrows next.");
        draftPassesOnALateReply(redis);
        poolDropsALateReply(redis);
    }

    private static void draftLeaks(Redis redis) throws IOException, InterruptedException {
        try (Socket socket = redis.connect()) {
            DraftPool pool = new DraftPool(List.of(new DraftClient(socket)));
            try {
                DraftClient alice = pool.getClient();
                parseAge(alice.get("alice"));
                pool.returnClient(alice);
            } catch (NumberFormatException e) {
                // "kiwi" is no number, so returnClient was skipped.
            }
            Background<DraftClient> bob = Background.start(pool::getClient).awaitParked();
            bob.cancel();
            verdict("draft", "Bob waits in take() with no deadline, until we interrupt him.");
        }
    }

    private static void poolDoesNotLeak(Redis redis) {
        try (RedisClientPool pool = finishedPool(redis.host(), redis.port())) {
            try (Client alice = pool.getClient()) {
                parseAge(alice.get("alice"));
            } catch (NumberFormatException e) {
                // try-with-resources has already returned the client.
            }
            verdict("finished", "try-with-resources returned it. Bob gets \"" + bobsValue(pool) + "\".");
        }
    }

    private static void draftLendsTwice(Redis redis) throws IOException, InterruptedException {
        try (Socket socket = redis.connect()) {
            DraftPool pool = new DraftPool(List.of(new DraftClient(socket)));
            DraftClient alice = pool.getClient();
            pool.returnClient(alice);
            pool.returnClient(alice);
            DraftClient bob = pool.getClient();
            DraftClient carol = pool.getClient();
            expect(bob == carol, "one client with two owners");
            verdict("draft", "Bob and Carol hold the same client, and step 4's bug is back.");
        }
    }

    private static void poolLendsOnce(Redis redis) {
        try (RedisClientPool pool = finishedPool(redis.host(), redis.port())) {
            Client alice = pool.getClient();
            pool.returnClient(alice);
            pool.returnClient(alice);
            try (Client bob = pool.getClient();
                    Client carol = pool.getClient()) {
                expect(false, "Carol to be refused");
            } catch (PoolTimeoutException e) {
                verdict("finished", "Carol is told: " + e.getMessage() + ".");
            }
        }
    }

    private static void draftPassesOnALateReply(Redis redis) throws IOException, InterruptedException {
        try (Relay network = new Relay(redis);
                Socket socket = new Socket(network.host(), network.port())) {
            socket.setSoTimeout((int) PATIENCE.toMillis());
            DraftPool pool = new DraftPool(List.of(new DraftClient(socket)));
            network.holdReplies();
            DraftClient alice = pool.getClient();
            try {
                expect(false, "a timeout, not " + alice.get("alice"));
            } catch (SocketTimeoutException e) {
                pool.returnClient(alice);
            }
            network.releaseReplies();
            String value = pool.getClient().get("bob");
            expect(value.equals("kiwi"), "Bob to get Alice's value");
            verdict("draft", "Bob asks for his key and gets Alice's \"" + value + "\".");
        }
    }

    private static void poolDropsALateReply(Redis redis) {
        try (Relay network = new Relay(redis);
                RedisClientPool pool = finishedPool(network.host(), network.port())) {
            network.holdReplies();
            try (Client alice = pool.getClient()) {
                expect(false, "a timeout, not " + alice.get("alice"));
            } catch (RedisConnectionException e) {
                network.releaseReplies();
            }
            verdict("finished", "the connection is dropped. Bob gets \"" + bobsValue(pool) + "\" on a new one.");
        }
    }

    private static void parseAge(@Nullable String value) {
        expect(false, "an exception, not the age " + Integer.parseInt(value));
    }

    private static RedisClientPool finishedPool(String host, int port) {
        return new RedisClientPool(() -> Connection.open(host, port, PATIENCE), 1, PATIENCE);
    }

    private static String bobsValue(RedisClientPool pool) {
        try (Client bob = pool.getClient()) {
            String value = String.valueOf(bob.get("bob"));
            expect(value.equals("plum"), "Bob to get his own value");
            return value;
        }
    }

    private static void verdict(String pool, String what) {
        show("  %-9s %s".formatted(pool + ":", what));
    }
}
