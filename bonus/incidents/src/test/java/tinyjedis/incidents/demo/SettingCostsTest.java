package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.stream.MapRecord;
import org.springframework.data.redis.connection.stream.StreamOffset;
import org.springframework.data.redis.stream.StreamListener;
import org.springframework.data.redis.stream.StreamMessageListenerContainer;
import org.springframework.data.redis.stream.StreamMessageListenerContainer.StreamMessageListenerContainerOptions;
import org.springframework.data.redis.stream.Subscription;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ClientKillParams;
import redis.clients.jedis.util.Pool;
import tinyjedis.incidents.Jobs;
import tinyjedis.incidents.Sessions;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** What each setting in docs/redis-errors.md costs or breaks. Most of the time is spent waiting for timeouts. */
@Execution(ExecutionMode.CONCURRENT)
class SettingCostsTest {
    private static final int POOL_SIZE = 8;
    private static final int SHORT_TIMEOUT_MILLIS = 50;
    private static final String SPRING_TIMEOUT = "spring.data.redis.timeout=2s";

    @AutoClose
    private final UnreliableRedis redis = new UnreliableRedis();

    private final Jedis admin = redis.server().admin();
    private final ConnectionPoolConfig pool = new ConnectionPoolConfig();
    private final DefaultJedisClientConfig.Builder timeouts = DefaultJedisClientConfig.builder();

    @BeforeEach
    void storeAFruit() {
        admin.set("fruit", "kiwi");
    }

    @Test
    void aLargePoolLeavesNoConnectionForOtherServices() throws IOException {
        admin.configSet("maxclients", "21"); // one is the lab's
        pool.setMaxTotal(20);
        try (RedisClient client = jedis()) {
            List<Connection> loans = borrowAll(client);

            try (Socket otherService = redis.server().connect()) {
                assertThat(otherService.getInputStream()).hasContent("-ERR max number of clients reached");
            }
            loans.forEach(Connection::close);
        }
    }

    @Test
    void eachIdleConnectionCanFailOneRequestOnceRedisHasLostThem() {
        try (RedisClient client = jedis()) {
            borrowAll(client).forEach(Connection::close);

            admin.clientKill(new ClientKillParams().type(ClientType.NORMAL));

            List<Connection> loans = borrowAll(client);
            assertThat(loans)
                    .hasSize(POOL_SIZE)
                    .allSatisfy(loan -> assertThatThrownBy(loan::ping).isInstanceOf(JedisConnectionException.class));
            loans.forEach(Connection::close);
            assertThat(client.get("fruit")).isEqualTo("kiwi");
        }
    }

    @Test
    void maxWaitFailsARequestThatAHealthyRedisWouldHaveServedLater() {
        pool.setMaxWait(Scenes.SHORT_WAIT);
        try (RedisClient client = jedis()) {
            List<Connection> loans = borrowAll(client);
            assertThatThrownBy(() -> client.get("fruit")).hasStackTraceContaining("Timeout waiting for idle object");

            loans.forEach(Connection::close);
            assertThat(client.get("fruit")).isEqualTo("kiwi");
        }
    }

    @Test
    void soDoesSpringsMaxWait() throws IOException {
        try (SpringApp app = new SpringApp(redis, "spring.data.redis.lettuce.pool.max-wait=200ms")) {
            List<RedisConnection> loans = Stream.generate(app.factory()::getConnection)
                    .limit(POOL_SIZE - 1) // the last is the shared connection
                    .toList();
            loans.forEach(RedisConnection::multi);

            assertThatThrownBy(() -> app.template().opsForList().leftPop("jobs", Duration.ofSeconds(1)))
                    .hasStackTraceContaining("Timeout waiting for idle object");
            loans.forEach(RedisConnection::close);
        }
    }

    @Test
    void maxWaitDoesNotLimitConnecting() {
        pool.setMaxWait(Scenes.SHORT_WAIT);
        try (RedisClient client = jedis()) {
            client.getPool().clear();
            redis.freeze();

            assertThatThrownBy(client.getPool()::getResource).hasRootCauseInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aCommandThatTimesOutMayHaveRunAndJedisThenWaitsAgainToReplaceTheConnection() {
        try (RedisClient client = jedis()) {
            keepIdleWithAShortTimeout(client);
            redis.freeze();

            Throwable failure = catchThrowable(() -> client.incr("visits"));

            assertThat(failure).hasCauseInstanceOf(SocketTimeoutException.class);
            assertThat(failure.getSuppressed()[0])
                    .hasMessage("Could not return the broken resource to the pool")
                    .hasRootCauseInstanceOf(SocketTimeoutException.class);
            Wait.until("the command to have run", () -> admin.exists("visits"));
        }
    }

    @Test
    void jedissBlockingTimeoutEndsALongerPopAndAQuietSubscription() {
        timeouts.blockingSocketTimeoutMillis(SHORT_TIMEOUT_MILLIS);
        try (RedisClient client = jedis()) {
            assertThatThrownBy(() -> client.blpop(30, "jobs")).hasCauseInstanceOf(SocketTimeoutException.class);
            assertThatThrownBy(() -> client.subscribe(new JedisPubSub() {}, "news"))
                    .hasCauseInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aPopWhoseReplyComesAfterTheTimeoutLosesItsJob() {
        timeouts.blockingSocketTimeoutMillis(SHORT_TIMEOUT_MILLIS);
        try (RedisClient client = jedis()) {
            client.rpush("jobs", "job1");
            redis.freeze();

            assertThatThrownBy(() -> client.blpop(1, "jobs")).hasCauseInstanceOf(SocketTimeoutException.class);

            Wait.until("the job to be gone", () -> !admin.exists("jobs"));
        }
    }

    @Test
    void aPopThatWaitsLongerThanLettucesTimeoutLosesTheNextJobOnAHealthyRedis() throws IOException {
        try (SpringApp app = connectedSpring()) {
            assertThatThrownBy(() -> app.template().opsForList().leftPop("jobs", Duration.ofSeconds(30)))
                    .isInstanceOf(QueryTimeoutException.class);

            admin.rpush("jobs", "job1");
            assertThat(admin.llen("jobs")).isZero();
        }
    }

    @Test
    void aMultiThatTimesOutAndIsNotDiscardedSpoilsItsConnectionInLettucesPool() throws IOException {
        try (SpringApp app = connectedSpring()) {
            Jobs jobs = new Jobs.Fixed();
            jobs.finish(app.template(), "job1"); // so that the pool has an idle connection
            redis.freeze();
            try (RedisConnection connection = app.factory().getConnection()) {
                assertThatThrownBy(connection::multi).isInstanceOf(QueryTimeoutException.class);
            }
            redis.unfreeze();

            try (RedisConnection connection = app.factory().getConnection()) {
                assertThatThrownBy(connection::multi).hasRootCauseMessage("ERR MULTI calls can not be nested");
            }
            admin.rpush("jobs", "job2");
            assertThat(app.template().opsForList().leftPop("jobs", Duration.ofSeconds(1)))
                    .isNull();
        }
    }

    @Test
    void aStreamListenerWhosePollLastsAsLongAsLettucesTimeoutStopsWhileNoMessageComes() throws IOException {
        var defaults = StreamMessageListenerContainerOptions.builder().build();
        assertThat(defaults.getPollTimeout()).hasSeconds(2);

        try (SpringApp app = connectedSpring()) {
            var container = StreamMessageListenerContainer.create(app.factory(), defaults);
            Subscription listener = start(container, message -> {});

            Wait.until("the listener to stop", () -> !listener.isActive());
            assertThat(container.isRunning()).isTrue();
            container.stop();
        }
    }

    @Test
    void withAShorterPollItStopsOnlyWhenRedisFreezes() throws IOException {
        var shortPolls = StreamMessageListenerContainerOptions.builder()
                .pollTimeout(Duration.ofMillis(100))
                .build();
        try (SpringApp app = connectedSpring()) {
            var container = StreamMessageListenerContainer.create(app.factory(), shortPolls);
            List<Object> received = new CopyOnWriteArrayList<>();
            Subscription listener = start(container, received::add);
            Wait.until(
                    "three polls",
                    () -> admin.info("commandstats").matches("(?s).*cmdstat_xread:calls=([3-9]|\\d\\d).*"));
            app.template().opsForStream().add("orders", Map.of("item", "kiwi"));
            Wait.until("the message to come", () -> received.size() == 1);

            redis.freeze();

            Wait.until("the listener to stop", () -> !listener.isActive());
            assertThat(container.isRunning()).isTrue();
            container.stop();
        }
    }

    @Test
    void onAFrozenRedisTestOnBorrowMakesOneRequestWaitForEachIdleConnection() {
        pool.setTestOnBorrow(true);
        pool.setMaxWait(Duration.ofMillis(SHORT_TIMEOUT_MILLIS));
        try (RedisClient client = jedis()) {
            keepIdleWithAShortTimeout(client);
            redis.freeze();

            assertThatThrownBy(() -> client.get("fruit")).isInstanceOf(JedisException.class);

            assertThat(client.getPool().getDestroyedByBorrowValidationCount())
                    .as("checks that timed out, one after another")
                    .isEqualTo(POOL_SIZE);
        }
    }

    @Test
    void afterAFailedSaveTestOnBorrowFailsReadsToo() {
        pool.setTestOnBorrow(true);
        try (RedisClient client = jedis()) {
            assertThat(client.get("fruit")).isEqualTo("kiwi");
            redis.failASave();

            assertThatThrownBy(() -> client.get("fruit")).hasRootCauseMessage("Unable to validate object");
        }
    }

    /** The test calls evict() itself. One timer thread serves all pools, so holding it up would disturb other tests. */
    @Test
    void onAFrozenRedisNoRequestWaitsForTheChecksOfIdleConnections() {
        try (RedisClient client = jedis()) {
            Pool<Connection> connections = client.getPool();
            List<Connection> loans = borrowAll(client);
            loans.forEach(loan -> loan.setSoTimeout(0));
            loans.forEach(Connection::close);
            redis.freeze();
            Background<Boolean> checks = Background.start(() -> {
                connections.evict();
                return true;
            });
            checks.awaitSocketRead();

            try (Connection loan = connections.getResource()) {
                assertThat(connections.getDestroyedCount()).isZero();
            }

            checks.awaitSocketRead();
            redis.unfreeze();
            checks.result();
        }
    }

    @Test
    void afterAFailedSaveTheChecksCloseEveryIdleConnectionAndReadsStillWork() throws Exception {
        try (RedisClient client = jedis()) {
            borrowAll(client).forEach(Connection::close);
            redis.failASave();

            client.getPool().evict();

            assertThat(client.getPool().getDestroyedByEvictorCount()).isEqualTo(POOL_SIZE);
            assertThat(client.get("fruit")).isEqualTo("kiwi");
        }
    }

    @Test
    void aServiceWithFrequentChecksCanStartWhileRedisIsFrozen() {
        redis.freeze();
        try (RedisClient client = new Sessions.Fixed().connect(Scenes.address(redis))) {
            assertThatThrownBy(() -> client.get("fruit")).hasRootCauseInstanceOf(SocketTimeoutException.class);

            redis.unfreeze();
            assertThat(client.get("fruit")).isEqualTo("kiwi");
        }
    }

    @Test
    void inAFairPoolAThreadThatHasJustReturnedAConnectionWaitsBehindOthers() {
        pool.setFairness(true);
        pool.setMaxTotal(1);
        try (RedisClient client = jedis()) {
            Connection only = client.getPool().getResource();
            Request waiter = Request.start(() -> client.incr("turns"));
            Wait.until("the other thread to wait", waiter::waitsForPool);

            only.close();

            assertThat(client.incr("turns")).isEqualTo(2);
        }
    }

    private RedisClient jedis() {
        return RedisClient.builder()
                .hostAndPort(Scenes.address(redis))
                .clientConfig(timeouts.build())
                .poolConfig(pool)
                .build();
    }

    private static List<Connection> borrowAll(RedisClient client) {
        Pool<Connection> connections = client.getPool();
        return Stream.generate(connections::getResource)
                .limit(connections.getMaxTotal())
                .toList();
    }

    /** In the client's settings, such a timeout would hold for connecting too, which a busy machine would miss. */
    private static void keepIdleWithAShortTimeout(RedisClient client) {
        for (Connection loan : borrowAll(client)) {
            loan.setSoTimeout(SHORT_TIMEOUT_MILLIS);
            loan.close();
        }
    }

    /** The timeout holds for the handshake too, which is slow while the JVM loads classes. */
    private SpringApp connectedSpring() throws IOException {
        SpringApp app = new SpringApp(redis, SPRING_TIMEOUT);
        Wait.until(
                "Spring to connect",
                () -> Outcome.of(() -> app.template().hasKey("fruit")).failure() == null);
        return app;
    }

    private Subscription start(
            StreamMessageListenerContainer<String, MapRecord<String, String, String>> container,
            StreamListener<String, MapRecord<String, String, String>> listener) {
        Subscription subscription = container.receive(StreamOffset.fromStart("orders"), listener);
        container.start();
        redis.server().awaitClient("cmd=xread");
        return subscription;
    }
}
