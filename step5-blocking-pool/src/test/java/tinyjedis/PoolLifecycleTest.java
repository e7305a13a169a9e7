package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.waiting;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;

class PoolLifecycleTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isDown = new AtomicBoolean();
    private final Connector connector = () -> {
        if (isDown.get()) {
            throw new IOException("the network is down");
        }
        Socket socket = redis.connect();
        sockets.add(socket);
        return new Connection(socket);
    };

    @Test
    @Stage(7)
    void closingClosesTheIdleConnections() {
        RedisClientPool pool = new RedisClientPool(connector, 2, Duration.ZERO);
        List.of(pool.getClient(), pool.getClient()).forEach(Client::close);

        pool.close();

        assertThat(openSockets()).as("open sockets").isZero();
        pool.close();
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(pool::getClient, "getClient() on a closed pool")
                    .isInstanceOf(IllegalStateException.class);
        }
        assertThat(openSockets())
                .as("open sockets, after getClient() on a closed pool")
                .isZero();
    }

    @Test
    @Stage(7)
    @DisplayName("a client that is lent when the pool closes works until it comes back, and is closed then")
    void aConnectionThatComesBackAfterClosingIsClosed() {
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);
        Client alice = pool.getClient();

        pool.close();
        assertThatThrownBy(pool::getClient, "getClient() on a closed pool").isInstanceOf(IllegalStateException.class);
        assertThat(alice.ping()).as("Alice's ping").isEqualTo("PONG");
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
            assertThatThrownBy(waiter::result, "a waiter's getClient()").isInstanceOf(IllegalStateException.class);
        }
        alice.close();
    }

    private long openSockets() {
        return sockets.stream().filter(socket -> !socket.isClosed()).count();
    }

    @Test
    void aClosedPoolSaysSo() {
        RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO);
        pool.close();
        assertThatThrownBy(pool::getClient).hasMessage("the pool is closed");
    }

    @Test
    void aFailureToConnectNamesItsCauseAndCostsNoSlot() {
        isDown.set(true);
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            assertThatThrownBy(pool::getClient)
                    .isInstanceOf(RedisConnectionException.class)
                    .hasMessageContaining("the network is down");

            isDown.set(false);
            assertThat(borrowAndAskId(pool)).isPositive();
        }
    }

    @Test
    void aNewPoolConnectsToNothing() {
        long before = redis.connectionsReceived();
        new RedisClientPool(redis.host(), redis.port(), 10_000).close();
        assertThat(redis.connectionsReceived()).isEqualTo(before);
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

    @Test
    void aSizeBelowOneIsRefused() {
        assertThatThrownBy(() -> new RedisClientPool(connector, 0, Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageEndingWith("not 0");
    }
}
