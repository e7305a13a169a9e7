package tinyjedis;

import static java.util.stream.Collectors.toSet;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Schedules;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** Lending and waiting. These tests give back with returnClient, so that a reader's pool can learn close() later. */
class BorrowingTest {
    static final Duration FOR_EVER = Duration.ofHours(1);

    private static final String STRESS = "A stress: " + Stress.THREADS + " threads run free, with no schedule, on ";

    enum Lent {
        THE_SAME_CONNECTION,
        ANOTHER_CONNECTION;

        static Lent compare(long earlierId, long id) {
            return id == earlierId ? THE_SAME_CONNECTION : ANOTHER_CONNECTION;
        }
    }

    private enum Borrower {
        WAITS,
        IS_LENT_A_CLIENT_AT_ONCE
    }

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void twoBorrowersHoldDifferentConnections() {
        given("A pool of 2, made from a host and a port. Alice borrows, and then Bob.");
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 2)) {
            claim(
                            "how many connections they hold, going by CLIENT ID",
                            () -> borrowAll(pool, 2).size())
                    .gives(2);
        }
    }

    @Test
    @Stage(1)
    void aReturnedConnectionIsLentAgain() {
        given("A pool of 1, made from a Connector. Alice borrows and calls returnClient. Then Bob borrows.");
        try (RedisClientPool pool = poolOf(1, Wait.DEADLINE)) {
            long alicesId = borrowAndAskId(pool);
            claim("what Bob is lent", () -> Lent.compare(alicesId, borrowAndAskId(pool)))
                    .gives(Lent.THE_SAME_CONNECTION);
        }
    }

    @Test
    @Stage(1)
    void aPoolOfThreeOpensThreeConnections() {
        given("A pool of 3. Five times over, we borrow three clients and give all three back.");
        long before = redis.connectionsReceived();
        try (RedisClientPool pool = poolOf(3, Wait.DEADLINE)) {
            for (int i = 0; i < 5; i++) {
                claim(
                                "how many connections the three hold",
                                () -> borrowAll(pool, 3).size())
                        .gives(3);
            }
        }
        claim("how many connections Redis has accepted", () -> redis.connectionsReceived() - before)
                .gives(3L);
    }

    @Test
    @Stage(2)
    void noScheduleGoesWrongAndNobodyWaits() {
        given("A pool of 3. Each thread borrows, GETs its own key and gives back.");
        Race race = new Race(redis, shared(3));
        Schedules.noneGoesWrong(race, 2);
        Schedules.allArePossible(race, Schedules.noneGoesWrong(race, 3));
    }

    @Test
    @Stage(2)
    void threadsThatBorrowAtTheSameMomentNeverShareAConnection() {
        assertSurvivesStress(Stress.THREADS);
    }

    @Test
    @Stage(3)
    void aBorrowerWaitsUntilAConnectionComesBack() {
        given("A pool of 1, with a maxWait of an hour. Alice holds its connection, and Bob calls getClient().");
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            Background<Long> bob = waiting("Bob", () -> borrowAndAskId(pool));

            then("Bob waits. Alice calls returnClient.");
            pool.returnClient(alice);

            claim("what Bob is lent", () -> Lent.compare(alicesId, bob.result()))
                    .gives(Lent.THE_SAME_CONNECTION);
        }
    }

    @Test
    @Stage(3)
    void aBorrowerWaitsForMaxWaitAndThenTimesOut() {
        given("A pool of 1, with a maxWait of 60 ms. Alice holds its connection, and Bob calls getClient().");
        try (RedisClientPool pool = poolOf(1, Duration.ofMillis(60))) {
            Client alice = pool.getClient();
            long start = System.nanoTime();
            claim("Bob's getClient()", pool::getClient).throwsA(PoolTimeoutException.class);
            claim(
                            "how many ms he waited",
                            () -> Duration.ofNanos(System.nanoTime() - start).toMillis())
                    .gives("60 or more", millis -> millis >= 40); // a timer may tick coarsely
            pool.returnClient(alice);
        }
    }

    @Test
    @Stage(3)
    void timeoutsLeaveTheCapacityAsItWas() {
        given("A pool of 2, with a maxWait of zero, which means no waiting. Both connections are lent.");
        try (RedisClientPool pool = poolOf(2, Duration.ZERO)) {
            for (int round = 0; round < 2; round++) {
                List<Client> lent = claim("borrowing two", () -> List.of(pool.getClient(), pool.getClient()))
                        .succeeds();
                for (String which : List.of("third", "fourth", "fifth")) {
                    claim("a " + which + " getClient()", pool::getClient).throwsA(PoolTimeoutException.class);
                }
                then("After three timeouts, both come back. We borrow two again.");
                lent.forEach(pool::returnClient);
            }
        }
    }

    @Test
    @Stage(3)
    void eachReturnServesOneWaiter() {
        given("A pool of 1. Alice holds its connection, and Bob, Carol and Dave wait in getClient().");
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            List<Background<Long>> waiters = Stream.of("Bob", "Carol", "Dave")
                    .map(name -> waiting(name, () -> borrowAndAskId(pool)))
                    .toList();

            then("Alice gives it back. Each of the others sends one command and gives it back too.");
            pool.returnClient(alice);

            for (Background<Long> waiter : waiters) {
                claim("what each of them is lent", () -> Lent.compare(alicesId, waiter.result()))
                        .gives(Lent.THE_SAME_CONNECTION);
            }
        }
    }

    @Test
    @Stage(3)
    void noScheduleGoesWrongWhenThreadsHaveToWait() {
        given("A pool of 2. Each thread borrows, GETs its own key and gives back.");
        Schedules.noneGoesWrong(new Race(redis, shared(2)), 3);
    }

    @Test
    @Stage(3)
    void threadsThatCompeteForFewConnectionsNeverShareOne() {
        assertSurvivesStress(2);
    }

    private void assertSurvivesStress(int size) {
        given(STRESS + "a pool of " + size + ". Each borrows, sends one command and gives back.");
        claim("how many connections the pool opens", () -> Stress.commands(redis, shared(size)))
                .gives("at most " + size + ", each with one owner at a time", opened -> opened <= size);

        given(STRESS + "a pool of " + size + ". Each borrows and gives back at once.");
        long before = redis.connectionsReceived();
        try (RedisClientPool pool = poolOf(size, FOR_EVER)) {
            claim("how many different connections the pool can lend afterwards", () -> {
                        Stress.repeat(caller -> pool.returnClient(pool.getClient()));
                        return borrowAll(pool, size).size();
                    })
                    .gives(size);
        }
        claim("how many connections it has opened", () -> redis.connectionsReceived() - before)
                .gives((long) size);
    }

    private RedisClientPool poolOf(int size, Duration maxWait) {
        return new RedisClientPool(() -> new Connection(redis.connect()), size, maxWait);
    }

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
        claim(name + "'s getClient()", () -> thread.awaitHeldUp() ? Borrower.WAITS : served(thread))
                .gives(Borrower.WAITS);
        return thread;
    }

    private static Borrower served(Background<?> thread) {
        thread.result(); // throws what it threw
        return Borrower.IS_LENT_A_CLIENT_AT_ONCE;
    }

    /** Holds that many clients at once, and returns the ids of their connections. */
    private static Set<Long> borrowAll(RedisClientPool pool, int count) {
        List<Client> clients = Stream.generate(pool::getClient).limit(count).toList();
        Set<Long> ids = clients.stream().map(BorrowingTest::id).collect(toSet());
        clients.forEach(pool::returnClient);
        return ids;
    }

    private static <T> T withClient(RedisClientPool pool, Function<Client, T> use) {
        Client client = pool.getClient();
        try {
            return use.apply(client);
        } finally {
            pool.returnClient(client);
        }
    }

    static long borrowAndAskId(RedisClientPool pool) {
        return withClient(pool, BorrowingTest::id);
    }

    /** The server's own name for the connection. */
    static long id(Client client) {
        return client.call("CLIENT", "ID").asLong();
    }
}
