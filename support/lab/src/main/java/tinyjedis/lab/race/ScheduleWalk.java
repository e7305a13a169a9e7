package tinyjedis.lab.race;

import static java.util.Collections.indexOfSubList;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plays schedules in the order of {@link Schedule#all}. Once a move has proved impossible, the schedules that begin
 * the same way are not played again.
 */
public final class ScheduleWalk {
    private final Function<Schedule, Outcome> play;
    private List<Schedule.Move> lastMoves = List.of();
    private @Nullable Outcome last;

    public ScheduleWalk(Function<Schedule, Outcome> play) {
        this.play = play;
    }

    /** Whether it begins with the moves that have just proved impossible. */
    public boolean knows(Schedule next) {
        return last != null
                && !last.isPossible()
                && indexOfSubList(next.moves(), lastMoves.subList(0, last.turnsTaken() + 1)) == 0;
    }

    public Outcome outcomeOf(Schedule next) {
        if (last == null || !knows(next)) {
            last = play.apply(next);
            lastMoves = next.moves();
        }
        return last;
    }
}
