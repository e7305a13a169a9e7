package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tinyjedis.Client;
import tinyjedis.Reply;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** An answer to the lesson's "Your turn". To put the two methods into Client, make them public and drop "client.". */
class ExpireAndMgetTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(redis.host(), redis.port());

    /** Returns false if there is no such key. */
    boolean expire(String key, long seconds) {
        return client.call("EXPIRE", key, Long.toString(seconds)).asLong() == 1;
    }

    /** Returns one item for each key, and null for a key that is missing. */
    List<String> mget(String... keys) {
        return client.call("MGET", keys).asList().stream()
                .map(item -> item instanceof Reply.Nil ? null : item.asText())
                .toList(); // this list may hold null, and List.of or List.copyOf would throw
    }

    @Test
    void expireGivesAKeyATimeToLive() {
        client.set("ant", "123456");

        assertThat(expire("ant", 3600)).isTrue();
        assertThat(client.call("TTL", "ant").asLong()).isBetween(3500L, 3600L); // ask Redis, and do not sleep
    }

    @Test
    void expireSaysIfTheKeyIsMissing() {
        assertThat(expire("nobody", 3600)).isFalse();
    }

    @Test
    void mgetKeepsThePlaceOfAMissingKey() {
        client.set("ant", "123456");
        client.set("empty", "");

        assertThat(mget("ant", "nobody", "empty")).containsExactly("123456", null, "");
    }
}
