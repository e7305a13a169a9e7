package tinyjedis.playground;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tinyjedis.lab.LabException;
import tinyjedis.lab.race.CallerThread;
import tinyjedis.lab.race.Event;
import tinyjedis.playground.Position.Connection;
import tinyjedis.playground.Position.Message;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.Verdict;

/**
 * Plays an address's moves as far as they go, and notes what is seen.
 *
 * <p>When two threads wait at a monitor, or poll, chance decides which gets through. But one address must give one
 * position. So once a move is seen to make a second such waiter, the game starts again, and that thread is kept back
 * until the first is through or the moves have ended. Java allows this order: a thread may be slow to arrive.
 */
final class Replay {
    private final Setup setup;
    private final Game game;
    private final List<Move> moves = new ArrayList<>();
    private final Queue<CallerThread> keptBack = new ArrayDeque<>();

    private Replay(Setup setup, Game game) {
        this.setup = setup;
        this.game = game;
    }

    /** {@code lateMoves} remembers the games whose last move is kept back, so that each costs only one new start. */
    static Position positionAfter(Setup setup, Supplier<Game> newGame, Set<Setup> lateMoves) {
        while (true) {
            try (Game game = newGame.get()) {
                Replay replay = new Replay(setup, game);
                if (replay.play(lateMoves)) {
                    return replay.position();
                }
            }
        }
    }

    /** False if it has found one more move whose thread must be kept back. */
    private boolean play(Set<Setup> lateMoves) {
        for (int i = 0; i < setup.moves().length() && !game.hasHung; i++) {
            TaskThread task = game.threads.get(setup.moves().charAt(i) - '1');
            if (task.thread.isDone()) {
                break; // the moves may date from before an edit
            }
            Move move = move(task, lateMoves.contains(setup.upTo(i)));
            moves.add(move);
            if (move.kind() == Move.Kind.WAIT && unorderedWaiters() > 1 && lateMoves.add(setup.upTo(i))) {
                return false;
            }
        }
        while (!keptBack.isEmpty() && !game.hasHung) {
            step(keptBack.remove(), false);
        }
        return true;
    }

    private Move move(TaskThread task, boolean isLate) {
        List<TaskThread> waited = waiting();
        int before = game.conductor.trace().size();
        if (!waited.contains(task)) {
            if (isLate) {
                keptBack.add(task.thread);
            } else {
                step(task.thread, true);
            }
        }
        while (!keptBack.isEmpty() && unorderedWaiters() == 0 && !game.hasHung) {
            step(keptBack.remove(), false);
        }
        int number = task.caller.number();
        List<Integer> released = numbers(waited.stream().filter(waiter -> waiter.connection() > 0));
        for (Event event : game.conductor.trace().stream().skip(before).toList()) {
            if (event instanceof Event.Transfer sent && sent.caller().equals(task.caller)) {
                Move.Kind kind = sent.isWrite() ? Move.Kind.WRITE : Move.Kind.READ;
                return new Move(number, kind, sent.connection(), Message.of(sent.meantFor(), sent.bytes()), released);
            }
        }
        boolean isOver = task.thread.isDone() || task.thread.stoppedAt() != null;
        Move.Kind kind = waiting().contains(task) ? Move.Kind.WAIT : isOver ? Move.Kind.END : Move.Kind.HANG;
        return new Move(number, kind, 0, null, released);
    }

    private void step(CallerThread thread, boolean withTurn) {
        try {
            game.conductor.step(thread, withTurn);
        } catch (LabException hang) {
            game.hasHung = true;
        }
    }

    private long unorderedWaiters() {
        return game.conductor.waiting().stream()
                .map(CallerThread::holdUp)
                .filter(holdUp -> holdUp != null && !holdUp.hasFixedOrder())
                .count();
    }

    private List<TaskThread> waiting() {
        return Stream.concat(game.conductor.waiting().stream(), keptBack.stream())
                .flatMap(thread -> game.threads.stream().filter(task -> task.thread.equals(thread)))
                .toList();
    }

    private static List<Integer> numbers(Stream<TaskThread> threads) {
        return threads.map(task -> task.caller.number()).toList();
    }

    private Position position() {
        List<Event> trace = game.conductor.trace();
        Verdict verdict = game.hasHung ? Verdict.HUNG : Verdict.PLAYING;
        if (game.threads.stream().allMatch(task -> task.thread.isDone())) {
            verdict = game.verdict(trace);
        }
        List<Move> sent = moves.stream().filter(move -> move.message() != null).toList();
        String noCommand = setup.whyNoCommand();
        if (noCommand == null && (verdict == Verdict.PLAYING || game.hasHung || sent.size() != 2 * setup.threads())) {
            noCommand = "A -Dschedule command needs a game in which every thread has written, read and finished.";
        }
        return new Position(
                setup,
                verdict,
                game.threads.stream()
                        .map(task -> task.view(trace, game.hasHung))
                        .toList(),
                IntStream.range(0, game.sockets.size())
                        .mapToObj(index -> Connection.of(index + 1, game.sockets.get(index)))
                        .toList(),
                numbers(waiting().stream()),
                game.keysNow(),
                moves,
                noCommand == null ? command(sent) : "",
                noCommand);
    }

    private String command(List<Move> sent) {
        String schedule = sent.stream()
                .map(move -> (move.kind() == Move.Kind.WRITE ? "W" : "R") + move.thread())
                .collect(joining(" "));
        return "mvn -q -Dstep=" + setup.share().step + " -Dschedule=\"" + schedule + "\"";
    }
}
