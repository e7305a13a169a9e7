package tinyjedis.lab.race;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.answers.Answers.awaitNobody;
import static tinyjedis.answers.Answers.client;
import static tinyjedis.answers.Answers.noLock;
import static tinyjedis.answers.Answers.sleep;

import org.junit.jupiter.api.Test;
import tinyjedis.answers.Answers;
import tinyjedis.lab.server.ThrowawayRedis;

class RaceTest {
    @Test
    void aShortPauseHidesNoWrongSchedule() {
        Tally tally = new Race(ThrowawayRedis.forTest(), client(() -> noLock(sleep(10)))).everySchedule(2);

        assertThat(tally.impossible()).isEmpty();
        assertThat(tally.describeWrong())
                .startsWith("2 of 6 schedules went wrong. The first was W1 W2 R2 R1:")
                .contains("WRONG: Bob gets Alice's");
    }

    @Test
    void aLongPauseIsNamedWithItsLineEvenIfItIsMadeWithALatch() {
        Outcome outcome =
                new Race(ThrowawayRedis.forTest(), client(() -> noLock(awaitNobody(500)))).play(Schedule.SWAP);

        assertThat(outcome.isPossible()).isFalse();
        assertThat(outcome.timeline()).containsPattern("Bob was sleeping at Answers.java:\\d+\\.");
    }

    @Test
    void pollingIsNamedOnceAndAWaitForAnotherThreadIsNot() {
        Race polling = new Race(ThrowawayRedis.forTest(), client(() -> Answers.flag(sleep(1))));
        Race waiting = new Race(ThrowawayRedis.forTest(), client(Answers::semaphore));

        assertThat(polling.everySchedule(2).pauses()).singleElement().asString().startsWith("Bob was sleeping at");
        assertThat(waiting.everySchedule(2).pauses()).isEmpty();
    }

    @Test
    void aWaitForALockThatMightTimeOutIsNamed() {
        Race race = new Race(ThrowawayRedis.forTest(), client(Answers::goesOnAfterATimeout));

        assertThat(race.everySchedule(2).pauses()).singleElement().asString().contains("with a timeout");
    }

    @Test
    void theThreadsOfAnImpossibleScheduleEndInTurnAndSpoilNothingForTheNext() {
        Tally tally = new Race(ThrowawayRedis.forTest(), client(Answers::twoPermits)).everySchedule(3);

        assertThat(tally.impossible()).hasSize(36);
        assertThat(tally.right()).hasSize(24).allMatch(Schedule::readsFollowTheOrderOfWrites);
        assertThat(tally.wrong()).hasSize(30).noneMatch(Schedule::readsFollowTheOrderOfWrites);
    }

    @Test
    void aThreadThatIsHeldUpBetweenItsWriteAndItsReadIsNotTakenForAHang() {
        Outcome outcome = new Race(ThrowawayRedis.forTest(), Answers::locksWriteAndReadSeparately).play(Schedule.SWAP);

        assertThat(outcome.isPossible()).isFalse();
        assertThat(outcome.replies()).containsExactly("kiwi", "plum");
    }
}
