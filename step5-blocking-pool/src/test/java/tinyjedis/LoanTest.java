package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.PoolFixture.FOR_EVER;
import static tinyjedis.PoolFixture.borrowAndAskId;
import static tinyjedis.PoolFixture.breakConnection;
import static tinyjedis.PoolFixture.id;
import static tinyjedis.PoolFixture.waiting;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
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
        long alicesId = closeAfterAskingId();

        assertThat(closeAfterAskingId())
                .withFailMessage(
                        "A pool of 1 opened a second connection for the next loan, although its first was still good.")
                .isEqualTo(alicesId);
    }

    @Test
    @Stage(4)
    @DisplayName("Alice gives her connection back three times, and a pool of 1 still lends only one")
    void aConnectionIsGivenBackOnce() {
        Client alice = pool.getClient();
        alice.close();
        alice.close();
        pool.returnClient(alice);

        try (Client bob = pool.getClient()) {
            assertThatThrownBy(pool::getClient, "Carol's getClient(), while Bob holds his")
                    .isInstanceOf(PoolTimeoutException.class);
        }
    }

    @Test
    void aClientThatWasGivenBackRefusesCommands() {
        Client alice = pool.getClient();
        alice.close();

        assertThatThrownBy(() -> alice.get("ant")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    @Stage(5)
    @DisplayName("Redis drops the connection of a pool of 1, three times, and each next borrower gets a new one")
    void aBrokenConnectionIsNotLentAgainAndCostsNoSlot() {
        for (int i = 0; i < 3; i++) {
            try (Client alice = pool.getClient()) {
                breakConnection(alice, redis);
            }
        }

        try (Client bob = pool.getClient()) {
            assertThatThrownBy(pool::getClient, "Carol's getClient(), while Bob holds his")
                    .isInstanceOf(PoolTimeoutException.class);
        }
    }

    @Test
    @Stage(5)
    @DisplayName("Bob waits for the only connection, and gets a new one when Alice gives it back broken")
    void aWaiterIsServedWhenABrokenConnectionComesBack() {
        try (RedisClientPool patient = new RedisClientPool(() -> new Connection(redis.connect()), 1, FOR_EVER)) {
            Client alice = patient.getClient();
            long alicesId = id(alice);
            Background<Long> bob = waiting("Bob", () -> borrowAndAskId(patient));

            breakConnection(alice, redis);
            alice.close();

            assertThat(bob.result())
                    .withFailMessage("Bob got Alice's broken connection.")
                    .isNotEqualTo(alicesId);
        }
    }

    @Test
    @Stage(5)
    void anErrorReplyDoesNotCostTheConnection() {
        long alicesId;
        try (Client alice = pool.getClient()) {
            alicesId = id(alice);
            assertThatThrownBy(() -> alice.call("NONSENSE")).isInstanceOf(RedisErrorException.class);
        }

        assertThat(borrowAndAskId(pool))
                .withFailMessage(
                        "A pool of 1 opened a second connection for the next loan, although its first was still good.")
                .isEqualTo(alicesId);
    }

    @Test
    @Stage(5)
    @DisplayName("Alice's GET times out, and its late reply never reaches the next borrower")
    void aTimedOutReplyNeverReachesTheNextBorrower() throws IOException {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        List<Socket> sockets = new CopyOnWriteArrayList<>();
        try (Relay network = new Relay(redis);
                RedisClientPool relayed = new RedisClientPool(keeping(sockets, network), 1, Duration.ZERO)) {
            try (Client alice = relayed.getClient()) {
                sockets.get(0).setSoTimeout(50); // only hers, so that Bob's GET has time on a slow machine
                network.holdReplies();
                assertThatThrownBy(() -> alice.get("alice"), "Alice's get")
                        .isInstanceOf(RedisConnectionException.class);
            }
            network.releaseReplies();

            try (Client bob = relayed.getClient()) {
                assertThat(bob.get("bob")).as("Bob's get").isEqualTo("plum");
            }
        }
    }

    private static Connector keeping(List<Socket> sockets, Relay network) {
        return () -> {
            Socket socket = network.connect();
            sockets.add(socket);
            return new Connection(socket);
        };
    }

    private long closeAfterAskingId() {
        try (Client client = pool.getClient()) {
            return id(client);
        }
    }
}
