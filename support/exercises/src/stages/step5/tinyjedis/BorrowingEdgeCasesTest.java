package tinyjedis;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.id;
import static tinyjedis.PoolFixture.shared;
import static tinyjedis.PoolFixture.waiting;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.SpuriousWakeUps;
import tinyjedis.lab.threads.Wait;

/** The pool's size and its waiters, in cases that a blocking queue gets right by itself. */
class BorrowingEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    @DisplayName("a pool of 3 opens three connections, however often it lends them")
    void aPoolOfThreeOpensThreeConnections() {
        long before = redis.connectionsReceived();
        try (RedisClientPool pool = poolOf(3, Wait.DEADLINE)) {
            for (int i = 0; i < 5; i++) {
                assertThat(borrowAll(pool, 3))
                        .as("the different connections that three borrowers hold at once, by their ids")
                        .hasSize(3);
            }
        }

        assertThat(redis.connectionsReceived() - before)
                .as("connections opened")
                .isEqualTo(3);
    }

    @Test
    @Stage(1)
    void twoPoolsShareNoConnection() {
        try (RedisClientPool one = poolOf(1, Wait.DEADLINE);
                RedisClientPool other = poolOf(1, Wait.DEADLINE)) {
            assertThat(List.of(borrowAndAskId(one), borrowAndAskId(other)))
                    .withFailMessage("Two pools lent the same connection.")
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    @Stage(2)
    @DisplayName("with a connection for each thread, no schedule goes wrong and no thread waits for another")
    void noScheduleGoesWrongAndNobodyWaits() {
        for (int threads : List.of(2, 3)) {
            Tally tally = new Race(redis, shared(3)).everySchedule(threads);

            assertThat(tally.wrong()).withFailMessage(tally::describeWrong).isEmpty();
            assertThat(tally.impossible())
                    .withFailMessage(tally::describeImpossible)
                    .isEmpty();
        }
    }

    /**
     * A pool that restarts maxWait can pass the next test if the machine pauses, so this one reads no clock. Only the
     * checker wakes Bob and records his waits. In the course's own build, the list is empty.
     */
    @Test
    @Stage(3)
    @DisplayName("Bob is woken every 10 ms and finds nothing free, and waits again only for the rest of maxWait")
    void aWokenWaiterWaitsOnlyForTheTimeThatIsLeft() {
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);

            List<Long> millisAsked = SpuriousWakeUps.during(() -> {
                Background<Long> bob = Background.start("Bob", () -> borrowAndAskId(pool));
                assertThat(bob.awaitHeldUp()).as("whether Bob waits").isTrue(); // watches him for 200 ms
                pool.returnClient(alice);
                assertThat(bob.result())
                        .withFailMessage(
                                "A pool of 1 opened a second connection for Bob, although its first was still good.")
                        .isEqualTo(alicesId);
            });

            // Five waits take 50 ms. We count only 20 ms, because a timer may tick coarsely.
            List<Long> afterFiveWaits = millisAsked.stream().skip(5).toList();
            long maxWait = FOR_EVER.toMillis();
            for (long millis : afterFiveWaits) {
                assertThat(millis)
                        .as("milliseconds that Bob still asks to wait, after 50 of his %s have passed", maxWait)
                        .isLessThanOrEqualTo(maxWait - 20);
            }
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a waiter is woken every 10 ms and finds nothing free, and still times out after 60 ms in all")
    void wakingNeitherEndsNorRestartsTheWait() {
        try (RedisClientPool pool = poolOf(1, Duration.ofMillis(60))) {
            Client alice = pool.getClient();
            long start = System.nanoTime();

            SpuriousWakeUps.during(() -> assertThatThrownBy(pool::getClient).isInstanceOf(PoolTimeoutException.class));

            long waited = Duration.ofNanos(System.nanoTime() - start).toMillis();
            assertThat(waited).as("milliseconds waited").isGreaterThanOrEqualTo(40); // a timer may tick coarsely
            pool.returnClient(alice);
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a pool of 2 with a maxWait of zero lends exactly two, before and after some timeouts")
    void timeoutsLeaveTheCapacityAsItWas() {
        try (RedisClientPool pool = poolOf(2, Duration.ZERO)) {
            for (int round = 0; round < 2; round++) {
                List<Client> lent = List.of(pool.getClient(), pool.getClient());
                for (String which : List.of("third", "fourth", "fifth")) {
                    assertThatThrownBy(pool::getClient, "a " + which + " getClient()")
                            .isInstanceOf(PoolTimeoutException.class);
                }
                lent.forEach(pool::returnClient);
            }
        }
    }

    @Test
    @Stage(3)
    @DisplayName("Bob, Carol and Dave wait for the only connection, and each gets it in turn")
    void eachReturnServesOneWaiter() {
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = id(alice);
            List<Background<Long>> waiters = Stream.of("Bob", "Carol", "Dave")
                    .map(name -> waiting(name, () -> borrowAndAskId(pool)))
                    .toList();

            pool.returnClient(alice);

            for (Background<Long> waiter : waiters) {
                assertThat(waiter.result())
                        .withFailMessage(
                                "A pool of 1 opened a second connection for a waiter, although its first was still good.")
                        .isEqualTo(alicesId);
            }
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a connection comes back just as one waiter's time is up, and the other waiter still gets it")
    void aWaiterWhoTimesOutKeepsNobodyWaiting() {
        try (RedisClientPool pool = poolOf(1, FOR_EVER)) {
            Client alice = pool.getClient();
            List<Background<Boolean>> waiters = Stream.of("Bob", "Carol")
                    .map(name -> waiting(name, () -> isServed(pool)))
                    .toList();

            SpuriousWakeUps.withOneLateWaking(() -> {
                pool.returnClient(alice);
                assertThat(waiters).map(Background::result).as("who was served").contains(true);
            });
        }
    }

    private static boolean isServed(RedisClientPool pool) {
        try {
            pool.returnClient(pool.getClient());
            return true;
        } catch (PoolTimeoutException e) {
            return false;
        }
    }

    @Test
    @Stage(3)
    @DisplayName("three threads share a pool of 2, and in every schedule each gets its own value")
    void noScheduleGoesWrongWhenThreadsHaveToWait(TestReporter reporter) {
        Tally tally = new Race(redis, shared(2)).everySchedule(3);

        assertThat(tally.wrong()).withFailMessage(tally::describeWrong).isEmpty();
        tally.pauses().forEach(reporter::publishEntry);
    }

    /** Holds that many clients at once, and returns the ids of their connections. */
    static Set<Long> borrowAll(RedisClientPool pool, int count) {
        List<Client> clients = Stream.generate(pool::getClient).limit(count).toList();
        Set<Long> ids = clients.stream().map(PoolFixture::id).collect(toSet());
        clients.forEach(pool::returnClient);
        return ids;
    }

    private RedisClientPool poolOf(int size, Duration maxWait) {
        return new RedisClientPool(() -> new Connection(redis.connect()), size, maxWait);
    }
}
