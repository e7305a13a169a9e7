package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.FOR_EVER;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.id;
import static tinyjedis.BorrowingTest.waiting;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.BorrowingTest.Lent;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.wire.Relay;

class LoanTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final RedisClientPool pool = new RedisClientPool(() -> new Connection(redis.connect()), 1, Duration.ZERO);

    @Test
    @Stage(4)
    void closingABorrowedClientGivesItsConnectionBack() {
        given("A pool of 1. Alice borrows, and calls close() on her client. Then Bob borrows.");
        long alicesId = closeAfterAskingId();
        claim("what Bob is lent", () -> Lent.compare(alicesId, closeAfterAskingId()))
                .gives(Lent.THE_SAME_CONNECTION);
    }

    @Test
    @Stage(4)
    void aConnectionIsGivenBackOnce() {
        given("A pool of 1. Alice borrows, and calls close() twice and returnClient once. Then Bob borrows.");
        Client alice = pool.getClient();
        alice.close();
        alice.close();
        pool.returnClient(alice);
        try (Client bob = pool.getClient()) {
            claim("Carol's getClient()", pool::getClient).throwsA(PoolTimeoutException.class);
        }
    }

    @Test
    @Stage(4)
    void aStaleClientCannotTouchTheNextBorrower() {
        given("A pool of 1. Alice borrows and gives back. Bob borrows, and Alice has kept her old client.");
        Client alice = pool.getClient();
        pool.returnClient(alice);
        try (Client bob = pool.getClient()) {
            claim("Alice's set", () -> alice.set("ant", "1")).throwsA(IllegalStateException.class);
            claim("Alice's get", () -> alice.get("ant")).throwsA(IllegalStateException.class);
            claim("Alice's call", () -> alice.call("SELECT", "1")).throwsA(IllegalStateException.class);

            then("Alice calls close() on her old client.");
            alice.close();

            claim("Carol's getClient()", pool::getClient).throwsA(PoolTimeoutException.class);
            claim("Bob's get(\"ant\")", () -> bob.get("ant")).gives(null);
        }
    }

    @Test
    @Stage(5)
    void aBrokenConnectionIsNotLentAgainAndCostsNoSlot() {
        given("A pool of 1. Three times over, Alice borrows, Redis drops her connection, her command fails and she"
                + " closes her client.");
        for (int i = 0; i < 3; i++) {
            try (Client alice = claim("Alice's getClient()", pool::getClient).succeeds()) {
                redis.kill(claim("her first command, on a new connection", () -> id(alice))
                        .succeeds());
                claim("ping() on a dropped connection", alice::ping).throwsA(RedisConnectionException.class);
            }
        }
        then("Bob borrows.");
        try (Client bob = pool.getClient()) {
            claim("Carol's getClient()", pool::getClient).throwsA(PoolTimeoutException.class);
        }
    }

    @Test
    @Stage(5)
    void aWaiterIsServedWhenABrokenConnectionComesBack() {
        given("A pool of 1. Alice holds its connection, and Bob waits in getClient().");
        try (RedisClientPool patient = new RedisClientPool(() -> new Connection(redis.connect()), 1, FOR_EVER)) {
            Client alice = patient.getClient();
            long alicesId = id(alice);
            Background<Long> bob = waiting("Bob", () -> borrowAndAskId(patient));

            then("Redis drops Alice's connection, her command fails and she closes her client.");
            redis.kill(alicesId);
            claim("Alice's ping()", alice::ping).throwsA(RedisConnectionException.class);
            alice.close();

            claim("what Bob is lent", () -> Lent.compare(alicesId, bob.result()))
                    .gives(Lent.ANOTHER_CONNECTION);
        }
    }

    @Test
    void aClientClosedInTheMiddleOfACommandDoesNotPassItsConnectionOn() {
        Client alice = pool.getClient();
        long alicesId = id(alice);
        Background<Reply> command = Background.start(() -> alice.call("BLPOP", "nothing", "0"));
        command.awaitSocketRead();

        alice.close();

        assertThatThrownBy(command::result).isInstanceOf(RedisConnectionException.class);
        assertThat(borrowAndAskId(pool)).isNotEqualTo(alicesId);
    }

    @Test
    void aClientFromElsewhereIsRefusedAndStaysUsable() {
        try (RedisClientPool other = new RedisClientPool(redis.host(), redis.port(), 1);
                Client borrowed = other.getClient();
                Client own = new Client(redis.host(), redis.port())) {
            for (Client stranger : List.of(borrowed, own)) {
                assertThatThrownBy(() -> pool.returnClient(stranger)).isInstanceOf(IllegalArgumentException.class);
                assertThat(stranger.ping()).isEqualTo("PONG");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "select 1",
                "MULTI",
                "WATCH ant",
                "CLIENT SETNAME alice",
                "client no-evict on",
                "QUIT"
            })
    void theNextBorrowerStartsAsTheConnectorSetItUp(String command) {
        String[] words = command.split(" ", -1);
        long alicesId;
        try (Client alice = pool.getClient()) {
            alicesId = id(alice);
            alice.call(words[0], Arrays.copyOfRange(words, 1, words.length));
        }
        try (Client bob = pool.getClient()) {
            assertThat(id(bob)).isNotEqualTo(alicesId);
            assertThat(bob.call("CLIENT", "INFO").asText()).contains(" name= ", " flags=N ", " db=0 ");
        }
    }

    @Test
    @Stage(5)
    void anErrorReplyDoesNotCostTheConnection() {
        given("A pool of 1. Alice gets an error reply, which breaks nothing, and closes her client.");
        long alicesId;
        try (Client alice = pool.getClient()) {
            alicesId = id(alice);
            claim("call(\"NONSENSE\")", () -> alice.call("NONSENSE")).throwsA(RedisErrorException.class);
        }
        claim("what the next borrower is lent", () -> Lent.compare(alicesId, borrowAndAskId(pool)))
                .gives(Lent.THE_SAME_CONNECTION);
    }

    @Test
    @Stage(5)
    void aTimedOutReplyNeverReachesTheNextBorrower() {
        given("A pool of 1. Alice's GET times out, and she closes her client. Her reply, kiwi, comes late.");
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        try (Relay network = new Relay(redis);
                RedisClientPool impatient = new RedisClientPool(
                        () -> Connection.open(network.host(), network.port(), Duration.ofMillis(500)),
                        1,
                        Duration.ZERO)) {
            try (Client alice = impatient.getClient()) {
                network.holdReplies();
                claim("Alice's get", () -> alice.get("alice")).throwsA(RedisConnectionException.class);
            }
            network.releaseReplies();
            try (Client bob = impatient.getClient()) {
                claim("the next borrower's get(\"bob\")", () -> bob.get("bob")).gives("plum");
            }
        }
    }

    private long closeAfterAskingId() {
        try (Client client = pool.getClient()) {
            return id(client);
        }
    }
}
