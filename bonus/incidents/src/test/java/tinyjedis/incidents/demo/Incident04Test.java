package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.LogManager;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.exceptions.JedisConnectionException;
import tinyjedis.incidents.Profiles;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;

/** Each test has a server of its own, and spends its time waiting. */
@Execution(ExecutionMode.CONCURRENT)
class Incident04Test {
    private static final String CACHED = "Alice, from the cache";

    private final Profiles profiles = new Profiles.Fixed(user -> "Alice");

    @BeforeAll
    static void hideLettucesAttemptsToReconnect() {
        LogManager.getLogManager().reset();
    }

    @Test
    void oneStoppedServerGivesThreeDifferentErrors() throws IOException {
        Incident04.Seen seen = Incident04.play(Profiles.Broken::new);

        assertThat(seen.jedis().failure())
                .isInstanceOf(JedisConnectionException.class)
                .hasMessageStartingWith("Failed to connect to");
        assertThat(seen.jedis().failure().getSuppressed())
                .hasOnlyElementsOfType(ConnectException.class)
                .isNotEmpty();
        assertThat(seen.newSpring().failure())
                .hasMessage("Unable to connect to Redis")
                .hasRootCauseInstanceOf(ConnectException.class)
                .cause()
                .hasMessage("Could not get a resource from the pool");
        assertThat(seen.runningSpring().failure()).isInstanceOf(QueryTimeoutException.class);
    }

    @Test
    void theDatabaseAnswersWhileTheCacheIsDown() throws IOException {
        Incident04.Seen seen = Incident04.play(Profiles.Fixed::new);

        assertThat(seen.plainSocket().failure()).isInstanceOf(ConnectException.class);
        assertThat(List.of(seen.jedis(), seen.newSpring(), seen.runningSpring()))
                .containsOnly(Outcome.returned("Alice"));
    }

    /** There are more requests than connections, so some of Jedis's fail in the pool and not on a socket. */
    @Test
    void theDatabaseAnswersWhileTheCacheIsFrozen() throws Exception {
        try (UnreliableRedis redis = new UnreliableRedis();
                Service service = new Service(redis)) {
            RedisClient jedis = service.jedis();
            StringRedisTemplate spring = service.spring();
            jedis.getPool().setMaxTotal(2);
            jedis.getPool().setMaxWait(Scenes.SHORT_WAIT);
            redis.server().admin().set("user:1", CACHED);
            Wait.until(
                    "Spring to connect", () -> profiles.name(spring, "user:1").equals(CACHED));

            redis.freeze();

            List<Request> onJedis = Request.start(8, () -> profiles.name(jedis, "user:1"));
            List<Request> onSpring = Request.start(8, () -> profiles.name(spring, "user:1"));
            assertThat(onJedis).map(Request::await).containsOnly(Outcome.returned("Alice"));
            assertThat(onSpring).map(Request::await).containsOnly(Outcome.returned("Alice"));
        }
    }

    @Test
    void springThatStartsWhileTheCacheIsFrozenConnectsForOneCallerAtATime() throws IOException {
        try (UnreliableRedis redis = new UnreliableRedis();
                SpringApp spring = new SpringApp(redis, "")) {
            redis.freeze();
            Request first = Request.start(() -> profiles.name(spring.template(), "user:1"));
            Wait.until(
                    "its connection",
                    () -> ClientList.of(redis.server()).clients().size() == 1);

            Request second = Request.start(() -> profiles.name(spring.template(), "user:1"));

            Wait.until("the second caller to wait for the first", () -> second.waitsFor(first));
            redis.unfreeze();
            assertThat(second.await()).isEqualTo(Outcome.returned("Alice"));
        }
    }

    @Test
    void eachOfThoseCallersWaitsForATimeoutOfItsOwn() throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        try (Peer frozen = new Peer(socket -> attempts.incrementAndGet());
                SpringApp spring = new SpringApp(frozen, "spring.data.redis.timeout=500ms")) {
            assertThat(Background.together(3, thread -> profiles.name(spring.template(), "user:1")))
                    .containsOnly("Alice");

            Wait.until("an attempt to connect for each caller", () -> attempts.get() == 3);
        }
    }

    @Test
    void theCacheStillAnswersAfterAFailedSave() throws IOException {
        try (UnreliableRedis redis = new UnreliableRedis();
                RedisClient jedis = RedisClient.create(Scenes.address(redis));
                SpringApp spring = new SpringApp(redis, "")) {
            redis.server().admin().set("user:1", CACHED);
            redis.failASave();

            assertThat(profiles.name(jedis, "user:1")).isEqualTo(CACHED);
            assertThat(profiles.name(spring.template(), "user:1")).isEqualTo(CACHED);
        }
    }

    @Test
    void theDatabaseAnswersWhileTheCacheRepliesWithErrors() throws IOException {
        try (ThrowawayRedis redis = ThrowawayRedis.start();
                RedisClient jedis = RedisClient.create(Scenes.address(redis));
                SpringApp spring = new SpringApp(redis, "")) {
            redis.admin().set("user:1", CACHED);
            assertThat(profiles.name(jedis, "user:1")).isEqualTo(CACHED);
            assertThat(profiles.name(spring.template(), "user:1")).isEqualTo(CACHED);

            try (EndlessScript script = new EndlessScript(redis)) {
                assertThat(profiles.name(jedis, "user:1")).isEqualTo("Alice");
                assertThat(profiles.name(spring.template(), "user:1")).isEqualTo("Alice");
            }
        }
    }
}
