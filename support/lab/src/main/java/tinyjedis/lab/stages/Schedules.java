package tinyjedis.lab.stages;

import java.util.List;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;

/** Failure messages about a race. */
public final class Schedules {
    private Schedules() {}

    public static String describe(Race race, List<Schedule> schedules, String what) {
        return "%s schedules were %s. The first was %s:\n\n%s"
                .formatted(
                        schedules.size(),
                        what,
                        schedules.get(0),
                        race.play(schedules.get(0)).timeline());
    }
}
