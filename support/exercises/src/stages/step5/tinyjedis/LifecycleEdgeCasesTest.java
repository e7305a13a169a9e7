package tinyjedis;

import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.breakConnection;
import static tinyjedis.PoolFixture.waiting;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Gate;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.ThreadLeak;
import tinyjedis.lab.threads.Background;

/** A connector that throws anything or is slow, and threads of the pool's own. */
class LifecycleEdgeCasesTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final AtomicReference<Throwable> outage = new AtomicReference<>();
    private final Connector connector = () -> {
        if (outage.get() != null) {
            throw asRuntimeException(outage.get()); // throws it as it is, checked or not
        }
        return new Connection(redis.connect());
    };

    @Test
    @Stage(6)
    @DisplayName(
            "the connector of a pool of 1 throws IOException, and each time the slot is put back, as a finally block would do")
    void aFailureToConnectCostsNoSlot() {
        assertSurvives(new IOException("the network is down"), RedisConnectionException.class);
    }

    @Test
    @Stage(6)
    @DisplayName(
            "anything else that the connector throws reaches the borrower, and the slot is put back, as a finally block would do")
    void aConnectorThatThrowsAnythingElseCostsNoSlot() {
        assertSurvives(new RedisErrorException("WRONGPASS"), RedisErrorException.class);
        assertSurvives(new ArithmeticException("a bug in the connector"), ArithmeticException.class);
        assertSurvives(new NoClassDefFoundError("an Error, which is no Exception"), NoClassDefFoundError.class);
    }

    private void assertSurvives(Throwable failure, Class<? extends Throwable> seenAs) {
        try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
            try (Client alice = pool.getClient()) {
                outage.set(failure);
                breakConnection(alice, redis);
            }
            for (String which : List.of("first", "second", "third")) {
                assertThatThrownBy(
                                () -> borrowUnlessSlotIsLost(pool, failure),
                                "the " + which + " getClient() while the connector throws")
                        .isInstanceOf(seenAs);
            }

            outage.set(null);
            try (Client bob = borrowUnlessSlotIsLost(pool, failure)) {
                assertThatThrownBy(pool::getClient, "Carol's getClient(), while Bob holds his")
                        .isInstanceOf(PoolTimeoutException.class);
            }
        }
    }

    /** The line that throws the timeout is right, so the report must not point at it. */
    private static Client borrowUnlessSlotIsLost(RedisClientPool pool, Throwable failure) {
        try {
            return pool.getClient();
        } catch (PoolTimeoutException e) {
            throw new AssertionError(
                    "getClient() timed out, although nobody holds a client. A slot was lost when the connector threw "
                            + failure.getClass().getSimpleName() + ".");
        }
    }

    @Test
    @Stage(6)
    @DisplayName("Bob is connecting and Carol waits behind him, the connector throws, and both are told")
    void aFailureToConnectWakesTheNextWaiter() {
        assertWakesTheNextWaiter(new IOException("the network is down"), RedisConnectionException.class);
        assertWakesTheNextWaiter(new ArithmeticException("a bug in the connector"), ArithmeticException.class);
    }

    private void assertWakesTheNextWaiter(Throwable failure, Class<? extends Throwable> seenAs) {
        Gate connecting = new Gate();
        outage.set(null);
        try (RedisClientPool pool = new RedisClientPool(behind(connecting), 1, FOR_EVER)) {
            Client broken = pool.getClient();
            breakConnection(broken, redis);
            connecting.shut();
            Background<Long> bob = Background.start("Bob", () -> giveBackAndBorrow(broken, pool));
            connecting.awaitHeld(1);
            Background<Client> carol = waiting("Carol", pool::getClient);

            outage.set(failure);
            connecting.open();

            assertThatThrownBy(bob::result, "Bob's getClient()").isInstanceOf(seenAs);
            assertThatThrownBy(carol::result, "Carol's getClient()").isInstanceOf(seenAs);
        }
    }

    @Test
    @Stage(6)
    @DisplayName("a slow connector holds up nobody else: meanwhile, others can connect, give back and borrow")
    void aSlowConnectorHoldsUpNobodyElse() {
        Gate connecting = new Gate();
        try (RedisClientPool pool = new RedisClientPool(behind(connecting), 3, FOR_EVER)) {
            Client alice = pool.getClient();
            long alicesId = PoolFixture.id(alice);
            List<Client> broken = List.of(pool.getClient(), pool.getClient());
            broken.forEach(client -> breakConnection(client, redis));
            connecting.shut();

            Background<Long> bob = Background.start("Bob", () -> giveBackAndBorrow(broken.get(0), pool));
            Background<Long> carol = Background.start("Carol", () -> giveBackAndBorrow(broken.get(1), pool));

            connecting.awaitHeld(2);
            assertThat(giveBackAndBorrow(alice, pool))
                    .withFailMessage("Alice gave a good connection back, and her next loan got another one.")
                    .isEqualTo(alicesId);
            connecting.open();
            assertThat(List.of(bob.result(), carol.result()))
                    .as("the ids of Bob's and Carol's connections")
                    .allMatch(id -> id > 0);
        }
    }

    private Connector behind(Gate gate) {
        return () -> {
            gate.pass();
            return connector.connect();
        };
    }

    private static long giveBackAndBorrow(Client client, RedisClientPool pool) {
        client.close();
        return borrowAndAskId(pool);
    }

    @Test
    @Stage(7)
    @DisplayName("close() ends any thread that the pool has started")
    void closingEndsAnyThread() {
        ThreadLeak.assertNone(() -> {
            try (RedisClientPool pool = new RedisClientPool(connector, 1, FOR_EVER)) {
                borrowAndAskId(pool);
                return pool;
            }
        });
    }
}
