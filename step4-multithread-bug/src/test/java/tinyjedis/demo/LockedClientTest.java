package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;

/** It stays in this package, because a reader's LockedClient may be package-private. */
class LockedClientTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @BeforeEach
    void storeValues() {
        Race.storeValues(redis);
    }

    @Test
    @Stage(2)
    void setAndGetStillWork() {
        try (LockedClient client = on(redis.connect())) {
            assertThat(client.set("ant", "123456")).as("set").isEqualTo("OK");
            assertThat(client.get("ant")).as("get").isEqualTo("123456");
            assertThat(client.get("nobody")).as("get, of a missing key").isNull();
        }
    }

    @Test
    @Stage(2)
    @DisplayName("threads share a LockedClient, and in every schedule each gets its own value")
    void noScheduleGoesWrong(TestReporter reporter) {
        for (int threads : List.of(2, 3)) {
            Tally tally = new Race(redis, shared()).everySchedule(threads);

            assertThat(tally.wrong()).withFailMessage(tally::describeWrong).isEmpty();
            tally.pauses().forEach(reporter::publishEntry);
        }
    }

    @Test
    void anExceptionReleasesTheLock() {
        redis.admin().rpush("list", "a");
        try (LockedClient client = on(redis.connect())) {
            assertThatThrownBy(() -> client.get("list")).isInstanceOf(RedisErrorException.class);

            assertThat(Background.start("Bob", () -> client.get("bob")).result())
                    .isEqualTo("plum");
        }
    }

    @Test
    @Stage(3)
    void closingClosesTheClient() {
        Socket socket = redis.connect();

        on(socket).close();

        assertThat(socket.isClosed()).as("socket.isClosed()").isTrue();
    }

    @ParameterizedTest(name = "{0} threads: {1} are possible")
    @CsvSource({"2, 2, 4", "3, 6, 84", "4, 24, 2496"})
    void theOnlySchedulesLeftAreThoseWithNoOverlap(int threads, int possible, int impossible) {
        Tally tally = new Race(redis, shared()).everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(possible);
        assertThat(tally.impossible()).hasSize(impossible);
    }

    @Test
    void aSetCannotBeTornByAnother() {
        assertThat(new Race(redis, shared()).tornRequest().isPossible()).isFalse();
        assertThat(redis.admin().mget("alice", "bob")).containsExactly("kiwi", "plum");
    }

    /** The checker's -Dschedule plays on this too. */
    static Subject.Factory shared() {
        return sockets -> {
            LockedClient client = on(sockets.get());
            return new Subject(client::get, client::set, client::close);
        };
    }

    static LockedClient on(Socket socket) {
        return new LockedClient(new Client(new Connection(socket)));
    }
}
