package tinyjedis.playground;

import static org.apache.commons.lang3.StringUtils.countMatches;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.Verdict;

/** Plays every schedule of a set-up, a short batch for each request, so that the page can show progress or stop. */
final class Atlas {
    /** Four threads, each with one write and one read. */
    static final int MAX_SCHEDULES = 2520;

    private static final Duration BATCH = Duration.ofMillis(80);

    enum Fate {
        RIGHT,
        WRONG,
        IMPOSSIBLE,
        HUNG
    }

    /** @param played how many of the moves lead to this fate */
    record Cell(String moves, Fate fate, int played) {}

    record Batch(int total, List<Cell> cells) {}

    private Atlas() {}

    static Batch play(Setup setup, Supplier<Performance> performances) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>();
        extend("", setup, all);
        List<Cell> cells = new ArrayList<>();
        long end = System.nanoTime() + BATCH.toNanos();
        Cell last = new Cell("", Fate.RIGHT, 0);
        for (String moves : all.stream().skip(setup.from()).toList()) {
            if (last.fate() == Fate.IMPOSSIBLE && moves.startsWith(last.moves().substring(0, last.played()))) {
                last = new Cell(moves, Fate.IMPOSSIBLE, last.played()); // the same dead end
            } else if (!cells.isEmpty() && (last.fate() == Fate.HUNG || System.nanoTime() - end > 0)) {
                break;
            } else {
                try (Performance performance = performances.get()) {
                    last = play(performance, moves);
                }
            }
            cells.add(last);
        }
        return new Batch(all.size(), cells);
    }

    private static Cell play(Performance performance, String moves) {
        int played = 0;
        while (played < moves.length() && performance.verdict() == Verdict.PLAYING) {
            int thread = moves.charAt(played++) - '0';
            if (!performance.canMove(thread)) {
                return new Cell(moves, Fate.WRONG, played - 1); // it has thrown, or returned without asking Redis
            }
            if (performance.move(thread).kind() == Move.Kind.WAIT) {
                return new Cell(moves, Fate.IMPOSSIBLE, played);
            }
        }
        Fate fate = switch (performance.verdict()) {
            case RIGHT -> Fate.RIGHT;
            case HUNG -> Fate.HUNG;
            case WRONG, PLAYING -> Fate.WRONG;
        };
        return new Cell(moves, fate, played);
    }

    private static void extend(String moves, Setup setup, List<String> all) {
        int movesEach = 2 * setup.task().commands;
        if (moves.length() == movesEach * setup.threads()) {
            all.add(moves);
        }
        if (all.size() > MAX_SCHEDULES) {
            throw Trouble.inCode(
                    "Too many schedules to play",
                    "A map holds up to " + MAX_SCHEDULES + ". For GET then SET, choose two threads.");
        }
        for (int thread = 1; thread <= setup.threads(); thread++) {
            String digit = String.valueOf(thread);
            if (countMatches(moves, digit) < movesEach) {
                extend(moves + digit, setup, all);
            }
        }
    }
}
