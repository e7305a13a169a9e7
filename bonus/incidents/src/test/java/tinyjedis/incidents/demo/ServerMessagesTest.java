package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.RedisClusterClient;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;

/** Redis's own messages in docs/redis-errors.md, with the command that the page gives for each. */
@Execution(ExecutionMode.CONCURRENT)
class ServerMessagesTest {
    @AutoClose
    private final ThrowawayRedis redis = ThrowawayRedis.start();

    private final Jedis jedis = redis.admin();

    @Test
    void memoryIsFull() {
        jedis.set("fruit", "kiwi");
        jedis.configSet("maxmemory", "1");

        assertThatThrownBy(() -> jedis.set("fruit", "plum")).hasMessageStartingWith("OOM command not allowed");
        assertThat(jedis.get("fruit")).isEqualTo("kiwi");
        assertThat(jedis.info("memory")).contains("maxmemory_policy:noeviction");
    }

    @Test
    void aScriptDoesNotEnd() {
        try (EndlessScript script = new EndlessScript(redis)) {
            assertThatThrownBy(jedis::ping).hasMessageStartingWith("BUSY Redis is busy running a script");
        }
        assertThat(jedis.ping()).isEqualTo("PONG");
    }

    @Test
    void theServerHasBecomeAReplica() {
        try (Peer primary = new Peer(socket -> {})) {
            jedis.replicaof(primary.host(), primary.port());

            assertThatThrownBy(() -> jedis.set("fruit", "kiwi"))
                    .hasMessageStartingWith("READONLY You can't write against a read only replica");
            assertThat(jedis.role()).startsWith("slave");
        }
    }

    @Test
    void thePasswordIsWrongOrNotWanted() {
        assertThatThrownBy(() -> jedis.auth("secret"))
                .message()
                .containsAnyOf("without any password configured", "but no password is set");

        jedis.configSet("requirepass", "secret");
        assertThatThrownBy(() -> jedis.auth("guess")).message().containsAnyOf("WRONGPASS", "ERR invalid password");
    }

    @Test
    void aKeyHoldsAnotherType() {
        jedis.incr("likes");

        assertThatThrownBy(() -> jedis.sadd("likes", "alice")).hasMessageStartingWith("WRONGTYPE");
        assertThat(jedis.type("likes")).isEqualTo("string");
    }

    @Test
    void aRestartForgetsScripts() {
        String sha = jedis.scriptLoad("return 1");
        redis.restart();

        assertThatThrownBy(() -> redis.admin().evalsha(sha)).hasMessageStartingWith("NOSCRIPT");
    }

    @Test
    void theServerDoesNotKnowACommand() {
        assertThatThrownBy(() -> jedis.sendCommand(() -> Bytes.utf8("NEWCOMMAND")))
                .hasMessageStartingWith("ERR unknown command");
    }

    @Test
    void aSnapshotCannotBeSaved() {
        try (UnreliableRedis failing = new UnreliableRedis()) {
            failing.failASave();

            Jedis admin = failing.server().admin();
            assertThatThrownBy(() -> admin.set("fruit", "kiwi")).hasMessageStartingWith("MISCONF");
            assertThatThrownBy(admin::ping).hasMessageStartingWith("MISCONF");
        }
    }

    @Test
    void theDataIsStillBeingLoaded() {
        redis.assumeVersion("7.0", "the settings that slow down loading");
        try (ThrowawayRedis slow = ThrowawayRedis.start("--enable-debug-command", "yes");
                Jedis reloader = new Jedis(slow::connect)) {
            reloader.sendCommand(() -> Bytes.utf8("DEBUG"), "POPULATE", "20000");
            reloader.configSet("loading-process-events-interval-bytes", "1024");
            reloader.configSet("key-load-delay", "1000");
            Request reload = Request.start(() -> reloader.sendCommand(() -> Bytes.utf8("DEBUG"), "RELOAD"));
            Wait.until("Redis to load", () -> slow.info("loading").equals("1"));

            assertThatThrownBy(() -> slow.admin().get("fruit")).hasMessageStartingWith("LOADING");
            slow.admin().configSet("key-load-delay", "0");
            reload.await();
        }
    }

    @Test
    void aClientForOneServerMeetsACluster() {
        redis.assumeVersion("7.0", "cluster-port");
        assumeFalse(redis.describe().contains("docker"), "two containers cannot meet on loopback");
        String ownersBus = String.valueOf(ThrowawayRedis.freePort());
        try (ThrowawayRedis owner = clusterNode(ownersBus);
                ThrowawayRedis other = clusterNode(String.valueOf(ThrowawayRedis.freePort()))) {
            Jedis node = other.admin();
            assertThatThrownBy(() -> node.get("fruit")).hasMessageStartingWith("CLUSTERDOWN");

            owner.admin().clusterAddSlotsRange(0, 16383);
            node.sendCommand(Protocol.Command.CLUSTER, "MEET", owner.host(), String.valueOf(owner.port()), ownersBus);
            Wait.until("the nodes to meet", () -> node.clusterInfo().contains("cluster_state:ok"));

            assertThatThrownBy(() -> node.get("fruit")).hasMessageStartingWith("MOVED");
            assertThatThrownBy(() -> node.mget("kiwi", "plum")).hasMessageStartingWith("CROSSSLOT");
            assertThat(other.info("cluster_enabled")).isEqualTo("1");

            assertThatJedissClusterClientRetriesByItself(owner);
        }
    }

    /** Incident 7 says so. The script is slow only the first time that it runs. */
    private static void assertThatJedissClusterClientRetriesByItself(ThrowawayRedis node) {
        String slowIncr = """
                local count = redis.call('INCR', KEYS[1])
                local function now() local time = redis.call('TIME') return time[1] + time[2] / 1e6 end
                local start = now()
                while count == 1 and now() - start < 0.7 do end
                return count""";
        Wait.until("the node to serve", () -> node.admin().clusterInfo().contains("cluster_state:ok"));
        try (RedisClusterClient cluster = RedisClusterClient.builder()
                .nodes(Set.of(Scenes.address(node)))
                .clientConfig(DefaultJedisClientConfig.builder()
                        .socketTimeoutMillis(500)
                        .build())
                .build()) {
            assertThat((Long) cluster.eval(slowIncr, 1, "likes")).isGreaterThan(1);
        }
    }

    private static ThrowawayRedis clusterNode(String busPort) {
        return ThrowawayRedis.start("--cluster-enabled", "yes", "--cluster-port", busPort);
    }
}
