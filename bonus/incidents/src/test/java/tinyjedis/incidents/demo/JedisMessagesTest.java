package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisConnectionException;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.wire.FullBacklog;
import tinyjedis.lab.wire.Relay;

/** Jedis's messages in docs/redis-errors.md that no incident shows. */
@SuppressWarnings("deprecation") // JedisPool
class JedisMessagesTest {
    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

    @Test
    void anUnclosedPipelineKeepsItsConnection() {
        try (RedisClient client = RedisClient.create(Scenes.address(redis))) {
            var pipeline = client.pipelined();
            pipeline.incr("visits");
            pipeline.sync();
            assertThat(client.getPool().getNumActive()).isOne();

            pipeline.close();
            assertThat(client.getPool().getNumActive()).isZero();
        }
    }

    @Test
    void thePoolsMessageHasOtherCauses() {
        RedisClient client = RedisClient.create(Scenes.address(redis));
        client.getPool().setMaxTotal(1);
        client.getPool().setBlockWhenExhausted(false);
        try (client;
                Connection only = client.getPool().getResource()) {
            assertThatThrownBy(client::ping)
                    .hasMessage("Could not get a resource from the pool")
                    .hasRootCauseMessage("Pool exhausted");
        }

        assertThatThrownBy(client::ping)
                .hasMessage("Could not get a resource from the pool")
                .hasRootCauseMessage("Pool not open");
    }

    @Test
    void aJedisIsUsedAfterATimeout() {
        try (Relay network = new Relay(redis);
                Jedis jedis = new Jedis(() -> network.connect(Scenes.SHORT_WAIT))) {
            network.holdReplies();

            assertThatThrownBy(jedis::ping).hasCauseInstanceOf(SocketTimeoutException.class);
            assertThatThrownBy(jedis::ping).hasMessage("Attempting to write to a broken connection.");
        }
    }

    @Test
    void aConnectionIsReturnedTwice() {
        try (RedisClient client = RedisClient.create(Scenes.address(redis))) {
            Connection connection = client.getPool().getResource();
            client.getPool().returnResource(connection);

            assertThatThrownBy(connection::close)
                    .hasMessage("Could not return the resource to the pool")
                    .rootCause()
                    .hasMessageStartingWith("Object has already been returned to this pool");
        }
    }

    @Test
    void aNewConnectionFailsItsCheck() {
        try (ThrowawayRedis guarded = ThrowawayRedis.start();
                JedisPool pool = Scenes.pool(guarded::connect)) {
            guarded.admin().configSet("requirepass", "secret");
            pool.setTestOnBorrow(true);

            assertThatThrownBy(pool::getResource)
                    .hasMessage("Could not get a resource from the pool")
                    .hasRootCauseMessage("Unable to validate object");
        }
    }

    /** The message, such as "Broken pipe", comes from the operating system. */
    @Test
    void aLargeValueIsWrittenToAConnectionThatRedisHasClosed() {
        try (Jedis jedis = new Jedis(redis::connect)) {
            long id = jedis.clientId();
            redis.kill(id);
            redis.awaitGone(id);

            assertThatThrownBy(() -> jedis.set("page", "x".repeat(10_000_000)))
                    .isInstanceOf(JedisConnectionException.class)
                    .hasCauseInstanceOf(SocketException.class);
        }
    }

    /** The message, "Connection reset" on Linux, comes from the operating system. */
    @Test
    void thePortTakesOnlyTls(@TempDir Path folder) {
        try (ThrowawayRedis secure = ThrowawayRedis.start();
                Jedis plain = new Jedis(Scenes.address(TlsPort.open(secure, folder)))) {
            assertThatThrownBy(plain::ping)
                    .isInstanceOf(JedisConnectionException.class)
                    .hasCauseInstanceOf(SocketException.class);
        }
    }

    @Test
    void nothingAnswersAnAttemptToConnect() throws IOException {
        var impatient =
                DefaultJedisClientConfig.builder().connectionTimeoutMillis(200).build();
        try (FullBacklog silent = new FullBacklog();
                JedisPool pool = new JedisPool(Scenes.address(silent), impatient)) {
            assumeTrue(silent.fill(), "this system refuses a connection instead of letting it hang");

            assertThatThrownBy(pool::getResource)
                    .hasMessageStartingWith("Failed to connect to")
                    .hasStackTraceContaining("Connect timed out");
        }
    }

    @Test
    void aPlainCommandIsSentInsideAPipelineOrATransaction() {
        try (Jedis jedis = new Jedis(redis::connect)) {
            try (Pipeline pipeline = jedis.pipelined()) {
                pipeline.incr("visits");
                assertThatThrownBy(() -> jedis.get("visits"))
                        .hasMessageStartingWith("Cannot use Jedis when in Pipeline");
            }
            try (Transaction transaction = jedis.multi()) {
                transaction.incr("visits");
                assertThatThrownBy(() -> jedis.get("visits")).hasMessageStartingWith("Cannot use Jedis when in Multi");
            }
        }
    }

    /** The JDK knows that no host has this name, so no name server is asked. */
    @Test
    void theHostIsUnknown() {
        try (RedisClient client = RedisClient.create("[redis]", redis.port())) {
            assertThatThrownBy(client::ping)
                    .hasMessage("Failed to create socket.")
                    .hasCauseInstanceOf(UnknownHostException.class);
        }
    }
}
