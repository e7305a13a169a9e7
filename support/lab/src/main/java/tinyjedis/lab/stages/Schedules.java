package tinyjedis.lab.stages;

import static tinyjedis.lab.stages.Claim.claim;

import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Tally;

/** Claims about every schedule of a race. A failure draws the first schedule that refutes them. */
public final class Schedules {
    private Schedules() {}

    public static Tally noneGoesWrong(Race race, int threads) {
        return claim("every schedule of " + threads + " threads, each with one GET", () -> {
                    Tally tally = race.everySchedule(threads);
                    if (!tally.wrong().isEmpty()) {
                        throw objection(
                                race, tally.wrong().get(0), tally.wrong().size() + " went wrong");
                    }
                    return tally;
                })
                .gives("each thread gets its own value", tally -> true);
    }

    public static void allArePossible(Race race, Tally tally) {
        claim("whether a thread had to wait for another", () -> {
                    if (!tally.impossible().isEmpty()) {
                        String count = tally.impossible().size() + " schedules were impossible";
                        throw objection(race, tally.impossible().get(0), "your code made a thread wait, so " + count);
                    }
                    return tally;
                })
                .gives("nobody waits, as there is a connection for each", all -> true);
    }

    private static Objection objection(Race race, Schedule first, String seen) {
        Story.draw(race.play(first).timeline());
        return new Objection(seen + ". The first was " + first + ". This is what your code did:");
    }
}
