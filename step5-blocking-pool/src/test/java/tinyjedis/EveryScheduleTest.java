package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

class PoolRaceTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Race race = new Race(redis, Subjects.poolOf(4));

    @ParameterizedTest(name = "{0} threads: 0 of {1} go wrong")
    @CsvSource({"2, 6", "3, 90", "4, 2520"})
    void noScheduleGoesWrong(int threads, int all) {
        Tally tally = race.everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(all);
    }

    @ParameterizedTest(name = "{0} threads: {1} are possible")
    @CsvSource({"2, 6, 0", "3, 54, 36", "4, 648, 1872"})
    void aPoolOfTwoMakesTheOtherThreadsWait(int threads, int possible, int impossible) {
        Tally tally = new Race(redis, Subjects.poolOf(2)).everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(possible);
        assertThat(tally.impossible()).hasSize(impossible);
    }

    @Test
    void noSymptomOfStep4AppearsIn100Tries() {
        for (int i = 0; i < 100; i++) {
            assertThat(race.play(Schedule.parse(Schedule.SWAP))).matches(Outcome::isRight);
            assertThat(race.mergedReplies()).matches(Outcome::isRight);
            assertThat(race.tornRequest()).matches(Outcome::isRight);
            assertThat(redis.admin().mget("alice", "bob")).containsExactly("kiwi", "plum");
        }
    }

    @Test
    void theRealJedisIsRightWithItsOwnPool() {
        assertThat(new Race(redis, Subjects::pooledJedis).play(Schedule.parse(Schedule.SWAP)))
                .matches(Outcome::isRight);
    }

    @Test
    void twoBorrowersWhoGetThenSetLoseAnUpdate() {
        Counter.race(redis, Counter::getThenSet);
        assertThat(redis.admin().get(Counter.KEY)).isEqualTo("1");
    }

    @Test
    void incrKeepsBothUpdates() {
        Counter.race(redis, Counter::incr);
        assertThat(redis.admin().get(Counter.KEY)).isEqualTo("2");
    }
}
