package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingEdgeCasesTest.borrowAll;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.breakConnection;
import static tinyjedis.PoolFixture.id;
import static tinyjedis.PoolFixture.withClient;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.NewThreads;
import tinyjedis.lab.stages.Overlap;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.stages.WatchedSocket;
import tinyjedis.lab.threads.Background;

/** Calls of the pool that come at the same moment. No schedule of writes and reads can show these mistakes. */
class RacingCallsTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isDown = new AtomicBoolean();
    private final Connector connector = () -> {
        if (isDown.get()) {
            throw new IOException("the network is down");
        }
        Socket socket = new WatchedSocket(redis);
        sockets.add(socket);
        return new Connection(socket);
    };

    @Test
    @Stage(2)
    @DisplayName("Alice and Bob borrow from a pool of 2 at the same moment, and get different connections")
    void twoBorrowersAtOnceGetDifferentConnections() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(2, FOR_EVER)) {
                pool.returnClient(pool.getClient());
                List<Client> lent = new CopyOnWriteArrayList<>();

                overlap.run(() -> lent.add(pool.getClient()), () -> lent.add(pool.getClient()));

                assertThat(id(lent.get(0)))
                        .withFailMessage("Alice and Bob hold the same connection.")
                        .isNotEqualTo(id(lent.get(1)));
                lent.forEach(pool::returnClient);
                assertHasExactly(2, pool);
            }
        });
    }

    @Test
    @Stage(2)
    @DisplayName("Alice and Bob give back at the same moment, and neither connection is lost")
    void twoReturnsAtOnceLoseNoConnection() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(2, FOR_EVER)) {
                Client alice = pool.getClient();
                Client bob = pool.getClient();

                overlap.run(() -> pool.returnClient(alice), () -> pool.returnClient(bob));

                assertHasExactly(2, pool);
            }
        });
    }

    @Test
    @Stage(2)
    @DisplayName("in a stress test with a connection for each thread, none is shared, lost or opened twice")
    void threadsThatBorrowAtTheSameMomentNeverShareAConnection() throws Exception {
        assertSurvivesStress(Stress.THREADS);
    }

    @Test
    @Stage(3)
    @DisplayName("Alice and Bob each borrow and give back at the same moment, and a pool of 1 serves both")
    void twoBorrowersAtOnceTakeTurns() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(1, FOR_EVER)) {
                Runnable borrowAndReturn = () -> pool.returnClient(pool.getClient());

                overlap.run(borrowAndReturn, borrowAndReturn);

                assertHasExactly(1, pool);
            }
        });
    }

    @Test
    @Stage(3)
    @DisplayName("Bob begins to wait just as Alice gives the only connection back, and he gets it")
    void aReturnIsNotMissedByABorrowerWhoIsAboutToWait() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(1, FOR_EVER)) {
                Client alice = pool.getClient();

                overlap.run(() -> pool.returnClient(alice), () -> pool.returnClient(pool.getClient()));

                assertHasExactly(1, pool);
            }
        });
    }

    @Test
    @Stage(3)
    @DisplayName("Carol and Dave wait, Alice and Bob give back at the same moment, and both waiters are served")
    void twoReturnsAtOnceServeTwoWaiters() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(2, FOR_EVER)) {
                Client alice = pool.getClient();
                Client bob = pool.getClient();
                NewThreads waiters = new NewThreads();
                Background<Client> carol = Background.start("Carol", pool::getClient);
                Background<Client> dave = Background.start("Dave", pool::getClient);
                waiters.awaitRest();

                overlap.run(() -> pool.returnClient(alice), () -> pool.returnClient(bob));

                List.of(carol.result(), dave.result()).forEach(pool::returnClient);
                assertHasExactly(2, pool);
            }
        });
    }

    @Test
    @Stage(3)
    @DisplayName("Bob times out just as Alice gives the only connection back, and it is not lost")
    void aReturnThatRacesATimeoutIsNotLost() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(1, Duration.ofMillis(1))) {
                Client alice = pool.getClient();

                overlap.run(() -> pool.returnClient(alice), () -> borrowUnless(PoolTimeoutException.class, pool));

                Client carol = pool.getClient();
                assertThatThrownBy(pool::getClient, "Dave's getClient(), while Carol holds hers")
                        .isInstanceOf(PoolTimeoutException.class);
                pool.returnClient(carol);
            }
        });
    }

    @Test
    @Stage(3)
    @DisplayName("in a stress test on a pool of 2, no connection is shared, lost or opened twice")
    void threadsThatCompeteForFewConnectionsNeverShareOne() throws Exception {
        assertSurvivesStress(2);
    }

    @Test
    @Stage(5)
    @DisplayName("Bob begins to wait just as Alice gives the only connection back broken, and he gets a new one")
    void aBrokenReturnIsNotMissedByABorrowerWhoIsAboutToWait() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(1, FOR_EVER)) {
                Client alice = pool.getClient();
                breakConnection(alice, redis);

                overlap.run(alice::close, () -> borrowAndAskId(pool));
            }
        });
    }

    @Test
    @Stage(6)
    @DisplayName("Alice and Bob borrow from a pool of 1 at the same moment, the connector throws, and both are told")
    void aFailureToConnectIsNotMissedByABorrowerWhoIsAboutToWait() {
        Overlap.atEveryPlace(overlap -> {
            try (RedisClientPool pool = newPool(1, FOR_EVER)) {
                Client carol = pool.getClient();
                breakConnection(carol, redis);
                isDown.set(true);
                carol.close();
                Runnable borrow = () ->
                        assertThatThrownBy(pool::getClient, "getClient()").isInstanceOf(RedisConnectionException.class);

                overlap.run(borrow, borrow);
            }
        });
    }

    @Test
    @Stage(7)
    @DisplayName("Alice begins to wait just as Bob closes the pool, and she fails at once")
    void closingIsNotMissedByABorrowerWhoIsAboutToWait() {
        Overlap.atEveryPlace(overlap -> {
            RedisClientPool pool = newPool(1, FOR_EVER);
            try (Client carol = pool.getClient()) {
                overlap.run(
                        () -> assertThatThrownBy(pool::getClient, "Alice's getClient()")
                                .isInstanceOf(IllegalStateException.class),
                        pool::close);
            }
        });
    }

    @Test
    @Stage(7)
    @DisplayName("Alice borrows and gives back just as Bob closes the pool, and no socket stays open")
    void aLoanThatRacesClosingLeavesNoSocketOpen() {
        for (boolean hasIdleConnection : List.of(false, true)) {
            Overlap.atEveryPlace(overlap -> {
                RedisClientPool pool = newPool(1, FOR_EVER);
                if (hasIdleConnection) {
                    pool.getClient().close();
                }

                overlap.run(() -> borrowUnless(IllegalStateException.class, pool), pool::close);

                assertAllClosed();
            });
        }
    }

    @Test
    @Stage(7)
    @DisplayName("Alice gives back just as Bob closes the pool, and her connection is closed")
    void aReturnThatRacesClosingIsClosed() {
        Overlap.atEveryPlace(overlap -> {
            RedisClientPool pool = newPool(1, FOR_EVER);
            Client alice = pool.getClient();

            overlap.run(alice::close, pool::close);

            assertAllClosed();
        });
    }

    @Test
    @Stage(7)
    @DisplayName("in a stress test, a connection that comes back while the pool is closing is closed too")
    void aConnectionThatComesBackDuringClosingIsClosed() throws Exception {
        Supplier<RedisClientPool> nextPool = () -> new RedisClientPool(connector, Stress.THREADS, FOR_EVER);
        AtomicReference<RedisClientPool> current = new AtomicReference<>(nextPool.get());
        AtomicInteger rounds = new AtomicInteger();

        Stress.repeat(caller -> {
            int round = rounds.incrementAndGet();
            if (round % 10 == 0 && round < 3000) { // a limit on new pools, as ports can run out
                current.getAndSet(nextPool.get()).close();
            }
            borrowUnless(IllegalStateException.class, current.get());
        });
        current.get().close();

        assertAllClosed();
    }

    private void assertSurvivesStress(int size) throws Exception {
        Race.storeValues(redis);
        try (RedisClientPool pool = newPool(size, FOR_EVER)) {
            Stress.repeat(caller -> {
                String value = withClient(pool, client -> client.get(caller.key()));
                assertThat(value).as("%s's GET", caller.name()).isEqualTo(caller.value());
            });
            Stress.repeat(caller -> pool.returnClient(pool.getClient()));

            assertHasExactly(size, pool);
        }
    }

    /** Forgets the sockets and the outage of the pool before. */
    private RedisClientPool newPool(int size, Duration maxWait) {
        sockets.clear();
        isDown.set(false);
        return new RedisClientPool(connector, size, maxWait);
    }

    private static void borrowUnless(Class<? extends RuntimeException> allowed, RedisClientPool pool) {
        try {
            pool.returnClient(pool.getClient());
        } catch (RuntimeException e) {
            if (!allowed.isInstance(e)) {
                throw e;
            }
        }
    }

    private void assertHasExactly(int size, RedisClientPool pool) {
        assertThat(borrowAll(pool, size))
                .as("the different connections that it can lend afterwards, by their ids")
                .hasSize(size);
        assertThat(sockets.size())
                .as("connections opened by a pool of %s", size)
                .isEqualTo(size);
    }

    private void assertAllClosed() {
        assertThat(sockets.stream().filter(socket -> !socket.isClosed()).count())
                .as("open sockets, once the pool is closed and every client is back")
                .isZero();
    }
}
