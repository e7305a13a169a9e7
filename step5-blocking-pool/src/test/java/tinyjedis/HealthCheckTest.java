package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.BorrowingTest.borrowAndAskId;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;

class HealthCheckTest {
    @Test
    void aConnectionThatTheServerClosedAsIdleIsReplacedBeforeTheCommandIsSent() {
        try (Redis redis = ThrowawayRedis.start("--timeout", "1");
                RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            redis.awaitGone(borrowAndAskId(pool));
            try (Client client = pool.getClient()) {
                assertThat(client.incr("counter")).isEqualTo(1);
            }
        }
    }

    @Test
    void aRestartOfTheServerGoesUnnoticedByTheNextBorrower() {
        try (ThrowawayRedis redis = ThrowawayRedis.start()) {
            List<Connection> made = new ArrayList<>();
            Connector connector = () -> {
                made.add(new Connection(redis.connect()));
                return made.get(made.size() - 1);
            };
            try (RedisClientPool pool = new RedisClientPool(connector, 1, Duration.ZERO)) {
                borrowAndAskId(pool);
                redis.restart();
                Wait.until("500 ms of silence", () -> !made.get(0).workedWithin(Duration.ofMillis(500)));

                try (Client client = pool.getClient()) {
                    assertThat(client.incr("counter")).isEqualTo(1);
                }
            }
        }
    }

    @Test
    void aConnectionInSteadyUseIsNotChecked() {
        Redis redis = ThrowawayRedis.forTest();
        RecordingSocket socket = new RecordingSocket();
        try (RedisClientPool pool =
                new RedisClientPool(() -> new Connection(redis.connect(socket, Wait.DEADLINE)), 1, Duration.ZERO)) {
            for (int i = 0; i < 100; i++) {
                borrowAndAskId(pool);
            }
        }
        // Not zero, because a busy machine may pause this thread for half a second.
        assertThat(socket.writes()).filteredOn(write -> write.contains("PING")).hasSizeLessThan(10);
    }

    @Test
    void aConnectionThatAnswersTheCheckWithAnythingButPongIsClosed() {
        try (Redis redis = ThrowawayRedis.start("--rename-command", "PING", "");
                RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            long id;
            try (Client client = pool.getClient()) {
                id = BorrowingTest.id(client);
                assertThatThrownBy(client::ping).isInstanceOf(RedisErrorException.class);
            }
            assertThat(borrowAndAskId(pool)).isNotEqualTo(id);
            redis.awaitGone(id);
        }
    }

    @Test
    void aFullServerIsQuotedAndItsSocketIsNotLentAgain() {
        try (Redis redis = ThrowawayRedis.start();
                RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            redis.admin().configSet("maxclients", "1");
            try (Client alice = pool.getClient()) {
                assertThatThrownBy(alice::ping).hasMessageContaining("max number of clients reached");
            }
            redis.admin().configSet("maxclients", "10");
            try (Client bob = pool.getClient()) {
                assertThat(bob.ping()).isEqualTo("PONG");
            }
        }
    }
}
