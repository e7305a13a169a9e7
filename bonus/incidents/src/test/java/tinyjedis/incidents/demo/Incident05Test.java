package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import redis.clients.jedis.RedisClient;
import tinyjedis.incidents.Sessions;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

class Incident05Test {
    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

    @Test
    void thePoolLendsAConnectionThatTheServerHasClosed() {
        Incident05.Seen seen = Incident05.play(redis, new Sessions.Broken());

        assertThat(seen.server().clients()).isEmpty();
        assertThat(seen.pool().idle()).isOne();
        assertThat(seen.afterQuiet().failure()).hasMessage("Unexpected end of stream.");
        assertThat(seen.next()).isEqualTo(Outcome.returned("alice"));
    }

    @Test
    void frequentChecksKeepItOpen() {
        Incident05.Seen seen = Incident05.play(redis, new Sessions.Fixed());

        assertThat(seen.afterQuiet()).isEqualTo(Outcome.returned("alice"));
    }

    @Test
    void sessionsCanStillBeReadAfterAFailedSave() {
        try (UnreliableRedis failing = new UnreliableRedis();
                RedisClient client = new Sessions.Fixed().connect(Scenes.address(failing))) {
            client.set("session:1", "alice");

            failing.failASave();

            assertThat(client.get("session:1")).isEqualTo("alice");
        }
    }
}
