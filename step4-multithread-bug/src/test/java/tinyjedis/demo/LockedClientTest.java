package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.race.Actor;
import tinyjedis.lab.race.Conductor;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Role;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

@Tag("exercise")
class LockedClientTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Race race = new Race(redis, Subjects::lockedClient);

    @Test
    void setAndGetStillWork() {
        try (LockedClient client = new LockedClient(new Client(redis.host(), redis.port()))) {
            assertThat(client.set("ant", "123456")).isEqualTo("OK");
            assertThat(client.get("ant")).isEqualTo("123456");
        }
    }

    @ParameterizedTest(name = "{0} threads: {1} are possible")
    @CsvSource({"2, 2, 4", "3, 6, 84", "4, 24, 2496"})
    void noScheduleOfGetsGoesWrongBecauseNoneCanOverlap(int threads, int possible, int impossible) {
        Tally tally = race.everySchedule(threads);

        assertThat(tally.wrong()).as("schedules that went wrong").isEmpty();
        assertThat(tally.right()).hasSize(possible);
        assertThat(tally.impossible()).hasSize(impossible);
    }

    @Test
    void aSetCannotBeTornByAnother() {
        assertThat(race.tornRequest().isPossible())
                .as("Bob could write in the middle of Alice's SET")
                .isFalse();
        assertThat(redis.admin().mget("alice", "bob")).containsExactly("kiwi", "plum");
    }

    @Test
    void setAndGetShareOneLock() {
        Conductor conductor = new Conductor();
        try (LockedClient client = new LockedClient(
                new Client(new Connection(conductor.socketsTo(redis).get())))) {
            Actor alice = conductor.cast(Role.ALICE, "alice", "OK", () -> client.set("alice", "kiwi"));
            Actor bob = conductor.cast(Role.BOB, "bob", "null", () -> client.get("bob"));

            assertThat(conductor.play(List.of(alice, bob, bob, alice)).isPossible())
                    .as("Bob could GET between Alice's SET and its reply")
                    .isFalse();
        }
    }
}
