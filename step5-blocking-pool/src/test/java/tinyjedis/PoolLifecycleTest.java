package tinyjedis;

import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.FOR_EVER;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.waiting;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.threads.Background;

class PoolLifecycleTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicReference<Throwable> outage = new AtomicReference<>();
    private final Connector connector = () -> {
        if (outage.get() != null) {
            throw asRuntimeException(outage.get()); // throws it as it is, checked or not
        }
        Socket socket = redis.connect();
        sockets.add(socket);
        return new Connection(socket);
    };

    @Test
    @Stage(6)
    void aFailureToConnectCostsNoSlot() {
        assertSurvives(new IOException("the network is down"), RedisConnectionException.class);
    }

    @Test
    @Stage(6)
    void aConnectorThatThrowsAnythingElseCostsNoSlot() {
        assertSurvives(new RedisErrorException("WRONGPASS"), RedisErrorException.class);
        assertSurvives(new ArithmeticException("a bug in the connector"), ArithmeticException.class);
        assertSurvives(new NoClassDefFoundError("an Error, which is no Exception"), NoClassDefFoundError.class);
    }

    private void assertSurvives(Throwable failure, Class<? extends Throwable> seenAs) {
        given("A pool of 1 has lost its connection. From now on its connector throws "
                + failure.getClass().getSimpleName() + ".");
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            try (Client alice = pool.getClient()) {
                outage.set(failure);
                breakConnection(alice);
            }
            for (String which : List.of("first", "second", "third")) {
                claim("the " + which + " getClient()", pool::getClient).throwsA(seenAs);
            }
            then("The connector works again.");
            outage.set(null);
            try (Client bob = claim("Bob's getClient()", pool::getClient).succeeds()) {
                claim("Carol's, while Bob holds his", pool::getClient).throwsA(PoolTimeoutException.class);
            }
        }
    }

    @Test
    @Stage(6)
    void aFailureToConnectWakesTheNextWaiter() {
        given("A pool of 1. Alice holds its connection, and Bob and Carol wait in getClient().");
        try (RedisClientPool pool = new RedisClientPool(connector, 1, FOR_EVER)) {
            Client alice = pool.getClient();
            Background<Client> bob = waiting("Bob", pool::getClient);
            Background<Client> carol = waiting("Carol", pool::getClient);

            then("Her connection breaks, she closes her client, and the connector throws IOException.");
            outage.set(new IOException("the network is down"));
            breakConnection(alice);
            alice.close();

            claim("Bob's getClient()", bob::result).throwsA(RedisConnectionException.class);
            claim("Carol's getClient()", carol::result).throwsA(RedisConnectionException.class);
        }
    }

    private void breakConnection(Client client) {
        redis.kill(BorrowingTest.id(client));
        claim("ping() on a dropped connection", client::ping).throwsA(RedisConnectionException.class);
    }

    @Test
    @Stage(7)
    void closingClosesTheIdleConnections() {
        given("A pool of 2 has lent both its connections, and has them back. We close the pool, twice.");
        RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ZERO);
        List.of(pool.getClient(), pool.getClient()).forEach(Client::close);

        pool.close();
        pool.close();

        claim("how many of its sockets are open", this::openSockets).gives(0L);
        for (int i = 0; i < 3; i++) {
            claim("a later getClient()", pool::getClient).throwsA(IllegalStateException.class);
        }
        claim("how many are open after that", this::openSockets).gives(0L);
    }

    @Test
    @Stage(7)
    void aConnectionThatComesBackAfterClosingIsClosed() {
        given("Alice holds a client while the pool is closed. Then she closes her client.");
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);
        Client alice = pool.getClient();

        pool.close();
        claim("getClient() in between", pool::getClient).throwsA(IllegalStateException.class);
        alice.close();

        claim("how many of the pool's sockets are open", this::openSockets).gives(0L);
    }

    @Test
    @Stage(7)
    void closingFailsEveryWaiter() {
        given("A pool of 1. Alice holds its connection, and Bob, Carol and Dave wait in getClient().");
        RedisClientPool pool = new RedisClientPool(connector, 1, FOR_EVER);
        Client alice = pool.getClient();
        List<Background<Client>> waiters = Stream.of("Bob", "Carol", "Dave")
                .map(name -> waiting(name, pool::getClient))
                .toList();

        then("The pool is closed.");
        pool.close();

        for (Background<Client> waiter : waiters) {
            claim("each waiter's getClient(), at once", waiter::result).throwsA(IllegalStateException.class);
        }
        alice.close();
    }

    @Test
    @Stage(7)
    void aConnectionThatComesBackDuringClosingIsClosed() {
        given(
                "A stress: " + Stress.THREADS
                        + " threads run free, borrowing and giving back. Now and then one of them closes the pool, and all go on with a new one.");
        Supplier<RedisClientPool> newPool = () -> new RedisClientPool(connector, Stress.THREADS, FOR_EVER);
        AtomicReference<RedisClientPool> current = new AtomicReference<>(newPool.get());
        AtomicInteger rounds = new AtomicInteger();
        claim("how many sockets are open once every pool is closed and every client is back", () -> {
                    Stress.repeat(caller -> {
                        int round = rounds.incrementAndGet();
                        if (round % 10 == 0 && round < 3000) { // a limit on new pools, as ports can run out
                            current.getAndSet(newPool.get()).close();
                        }
                        borrowUnlessClosed(current.get());
                    });
                    current.get().close();
                    return openSockets();
                })
                .gives(0L);
    }

    private static void borrowUnlessClosed(RedisClientPool pool) {
        try {
            pool.getClient().close();
        } catch (IllegalStateException e) {
            // Another thread has just closed it.
        }
    }

    private long openSockets() {
        return sockets.stream().filter(socket -> !socket.isClosed()).count();
    }

    @Test
    void aClientLentBeforeClosingWorksUntilItComesBack() {
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);
        try (Client alice = pool.getClient()) {
            pool.close();
            assertThat(alice.ping()).isEqualTo("PONG");
            assertThatThrownBy(pool::getClient).hasMessage("the pool is closed");
        }
    }

    @Test
    void aFailureToConnectNamesItsCause() {
        outage.set(new IOException("the network is down"));
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            assertThatThrownBy(pool::getClient).hasMessageContaining("the network is down");
        }
    }

    @Test
    void aNewPoolConnectsToNothing() {
        long before = redis.connectionsReceived();
        new RedisClientPool(redis.host(), redis.port(), 10_000).close();
        assertThat(redis.connectionsReceived()).isEqualTo(before);
    }

    @Test
    void aBadSettingIsRefused() {
        assertThatThrownBy(() -> new RedisClientPool(connector, 0, Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the size must be from 1 to 10000, not 0");
        assertThatThrownBy(() -> new RedisClientPool(connector, Integer.MAX_VALUE, Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new RedisClientPool(connector, 1, Duration.ofSeconds(-1)))
                .hasMessageContaining("maxWait");
    }

    @Test
    void oneBorrowerTooManyIsToldTheSizeAndTheTimeWaited() {
        try (RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ofMillis(50));
                Client alice = pool.getClient();
                Client bob = pool.getClient()) {
            assertThatThrownBy(pool::getClient)
                    .isInstanceOf(PoolTimeoutException.class)
                    .hasMessage("no connection became free in 50 ms: the pool's size is 2");
            assertThatThrownBy(pool::getClient).isInstanceOf(PoolTimeoutException.class);
        }
    }

    @Test
    void anInterruptedWaiterKeepsItsFlagAndCostsNoSlot() {
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ofHours(1))) {
            Client alice = pool.getClient();
            Background<Boolean> bob = Background.start(() -> {
                        assertThatThrownBy(pool::getClient)
                                .isExactlyInstanceOf(RedisException.class)
                                .hasMessageContaining("interrupted");
                        return Thread.currentThread().isInterrupted();
                    })
                    .awaitParked();

            bob.interrupt();

            assertThat(bob.result()).isTrue();
            alice.close();
            assertThat(borrowAndAskId(pool)).isPositive();
        }
    }
}
