package tinyjedis.playground;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.ScheduleWalk;
import tinyjedis.playground.Position.Verdict;

/** Plays every schedule of a set-up, a short batch for each request, so that the page can show progress or stop. */
final class ScheduleMap {
    /** Four threads, each with one write and one read. */
    static final int MAX_SCHEDULES = 2520;

    private static final Duration BATCH = Duration.ofMillis(80);

    /** @param played how many of the moves lead to this fate */
    record Cell(
            String moves,
            Verdict fate,
            int played,
            @Nullable String pause) {}

    record Batch(int total, List<Cell> cells) {}

    private final Supplier<Game> newGame;
    private Verdict fate = Verdict.RIGHT;
    private int played;

    ScheduleMap(Supplier<Game> newGame) {
        this.newGame = newGame;
    }

    Batch play(Setup setup) {
        int commandsEach = setup.task() == Setup.Task.GETSET ? 2 : 1;
        if (commandsEach > 1 && setup.threads() > 2) {
            throw new Trouble(
                    "Too many schedules to play",
                    "A map holds up to " + MAX_SCHEDULES + ". For GET then SET, choose two threads.");
        }
        List<Schedule> all = Schedule.all(setup.threads(), commandsEach);
        List<Cell> cells = new ArrayList<>();
        ScheduleWalk walk = new ScheduleWalk(this::play);
        long end = System.nanoTime() + BATCH.toNanos();
        for (Schedule schedule : all.stream().skip(setup.from()).toList()) {
            boolean isOver = !cells.isEmpty() && (System.nanoTime() - end > 0 || Game.hasStuckThreads());
            if (isOver && !walk.knows(schedule)) {
                break;
            }
            try {
                String pause = walk.outcomeOf(schedule).pause().orElse(null);
                cells.add(new Cell(Setup.digits(schedule), fate, played, pause));
            } catch (LabException hang) {
                cells.add(new Cell(Setup.digits(schedule), Verdict.HUNG, played, null));
                break;
            }
        }
        return new Batch(all.size(), cells);
    }

    private Outcome play(Schedule schedule) {
        try (Game game = newGame.get()) {
            try {
                Outcome outcome = game.conductor.play(schedule.moves().stream()
                        .map(move -> game.threads.get(move.thread() - 1).thread)
                        .toList());
                fate = outcome.isPossible() ? game.verdict(outcome.trace()) : Verdict.IMPOSSIBLE;
                return outcome;
            } finally {
                played = game.conductor.turnsGiven();
            }
        }
    }
}
