package tinyjedis;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static tinyjedis.BorrowingTest.FOR_EVER;
import static tinyjedis.BorrowingTest.borrowAndAskId;
import static tinyjedis.BorrowingTest.waiting;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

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
    @DisplayName("the connector of a pool of 1 throws IOException for a while, and the pool keeps its size")
    void aFailureToConnectCostsNoSlot() {
        assertSurvives(new IOException("the network is down"), RedisConnectionException.class);
    }

    @Test
    @Stage(6)
    @DisplayName("anything else that the connector throws reaches the borrower, and the pool keeps its size")
    void aConnectorThatThrowsAnythingElseCostsNoSlot() {
        assertSurvives(new RedisErrorException("WRONGPASS"), RedisErrorException.class);
        assertSurvives(new ArithmeticException("a bug in the connector"), ArithmeticException.class);
        assertSurvives(new NoClassDefFoundError("an Error, which is no Exception"), NoClassDefFoundError.class);
    }

    private void assertSurvives(Throwable failure, Class<? extends Throwable> seenAs) {
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            try (Client alice = pool.getClient()) {
                outage.set(failure);
                breakConnection(alice);
            }
            for (String which : List.of("first", "second", "third")) {
                assertThrows(seenAs, pool::getClient, "the " + which + " getClient() while the connector throws");
            }

            outage.set(null);
            try (Client bob = pool.getClient()) {
                assertThrows(PoolTimeoutException.class, pool::getClient, "Carol's getClient(), while Bob holds his");
            }
        }
    }

    @Test
    @Stage(6)
    @DisplayName("Bob and Carol wait, the only connection breaks, the connector throws, and both are told")
    void aFailureToConnectWakesTheNextWaiter() {
        try (RedisClientPool pool = new RedisClientPool(connector, 1, FOR_EVER)) {
            Client alice = pool.getClient();
            Background<Client> bob = waiting("Bob", pool::getClient);
            Background<Client> carol = waiting("Carol", pool::getClient);

            outage.set(new IOException("the network is down"));
            breakConnection(alice);
            alice.close();

            assertThrows(RedisConnectionException.class, bob::result, "Bob's getClient()");
            assertThrows(RedisConnectionException.class, carol::result, "Carol's getClient()");
        }
    }

    @Test
    @Stage(6)
    @DisplayName("a slow connector holds up nobody else: meanwhile, others can connect, give back and borrow")
    void aSlowConnectorHoldsUpNobodyElse() throws InterruptedException {
        AtomicReference<CompletableFuture<Boolean>> network = new AtomicReference<>(completedFuture(true));
        Semaphore connects = new Semaphore(0);
        Connector slow = () -> {
            connects.release();
            network.get().orTimeout(Wait.DEADLINE.toSeconds(), SECONDS).join();
            return connector.connect();
        };
        try (RedisClientPool pool = new RedisClientPool(slow, 3, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = BorrowingTest.id(alice);
            List<Client> broken = List.of(pool.getClient(), pool.getClient());
            broken.forEach(this::breakConnection);
            network.set(new CompletableFuture<>());
            connects.drainPermits();

            Background<Long> bob = Background.start("Bob", () -> giveBackAndBorrow(broken.get(0), pool));
            Background<Long> carol = Background.start("Carol", () -> giveBackAndBorrow(broken.get(1), pool));

            assertThat(connects.tryAcquire(2, Wait.DEADLINE.toSeconds(), SECONDS))
                    .as("both are connecting")
                    .isTrue();
            assertThat(giveBackAndBorrow(alice, pool))
                    .as("the CLIENT ID of Alice's next loan")
                    .isEqualTo(alicesId);
            network.get().complete(true);
            assertThat(List.of(bob.result(), carol.result()))
                    .as("Bob's and Carol's CLIENT IDs")
                    .allMatch(id -> id > 0);
        }
    }

    private static long giveBackAndBorrow(Client client, RedisClientPool pool) {
        client.close();
        return borrowAndAskId(pool);
    }

    private void breakConnection(Client client) {
        redis.kill(BorrowingTest.id(client));
        assertThrows(RedisConnectionException.class, client::ping, "ping() on a dropped connection");
    }

    @Test
    @Stage(7)
    void closingClosesTheIdleConnections() {
        RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ZERO);
        List.of(pool.getClient(), pool.getClient()).forEach(Client::close);

        pool.close();
        pool.close();

        assertThat(openSockets()).as("open sockets").isZero();
        for (int i = 0; i < 3; i++) {
            assertThrows(IllegalStateException.class, pool::getClient, "getClient() on a closed pool");
        }
        assertThat(openSockets())
                .as("open sockets, after getClient() on a closed pool")
                .isZero();
    }

    @Test
    @Stage(7)
    void aConnectionThatComesBackAfterClosingIsClosed() {
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);
        Client alice = pool.getClient();

        pool.close();
        assertThrows(IllegalStateException.class, pool::getClient, "getClient() on a closed pool");
        alice.close();

        assertThat(openSockets()).as("open sockets").isZero();
    }

    @Test
    @Stage(7)
    @DisplayName("Bob, Carol and Dave wait in getClient(), and all three fail at once when the pool is closed")
    void closingFailsEveryWaiter() {
        RedisClientPool pool = new RedisClientPool(connector, 1, FOR_EVER);
        Client alice = pool.getClient();
        List<Background<Client>> waiters = Stream.of("Bob", "Carol", "Dave")
                .map(name -> waiting(name, pool::getClient))
                .toList();

        pool.close();

        for (Background<Client> waiter : waiters) {
            assertThrows(IllegalStateException.class, waiter::result, "a waiter's getClient()");
        }
        alice.close();
    }

    @Test
    @Stage(7)
    @DisplayName("in a stress test, a connection that comes back while the pool is closing is closed too")
    void aConnectionThatComesBackDuringClosingIsClosed() throws Exception {
        Supplier<RedisClientPool> newPool = () -> new RedisClientPool(connector, Stress.THREADS, FOR_EVER);
        AtomicReference<RedisClientPool> current = new AtomicReference<>(newPool.get());
        AtomicInteger rounds = new AtomicInteger();

        Stress.repeat(caller -> {
            int round = rounds.incrementAndGet();
            if (round % 10 == 0 && round < 3000) { // a limit on new pools, as ports can run out
                current.getAndSet(newPool.get()).close();
            }
            borrowUnlessClosed(current.get());
        });
        current.get().close();

        assertThat(openSockets())
                .as("open sockets, once every pool is closed and every client is back")
                .isZero();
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
