package tinyjedis.playground;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Words;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.CallerThread;
import tinyjedis.lab.race.Event;
import tinyjedis.playground.Position.Connection;
import tinyjedis.playground.Position.Message;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.ThreadView;
import tinyjedis.playground.Position.Verdict;

/**
 * Plays moves as a reader's clicks do, and notes what is seen.
 *
 * <p>When two threads wait at a monitor, or poll, chance decides which gets through. But one address must give one
 * position. So once a move is seen to make a second such waiter, the game starts again, and that thread is kept back
 * until the first is through or the moves have ended. Java allows this order: a thread may be slow to arrive.
 */
final class Replay implements AutoCloseable {
    private static final Words WORDS = new Words("playground");

    private final Setup setup;
    private final Supplier<Game> newGame;
    private final Set<Setup> lateMoves;
    private final List<Move> moves = new ArrayList<>();
    private final Queue<CallerThread> keptBack = new ArrayDeque<>();
    private Game game;

    /** {@code lateMoves} remembers the games whose last move is kept back, so that each costs only one new start. */
    Replay(Setup setup, Supplier<Game> newGame, Set<Setup> lateMoves) {
        this.setup = setup;
        this.newGame = newGame;
        this.lateMoves = lateMoves;
        game = newGame.get();
    }

    /** Plays as many as it can, because the moves may date from before an edit. */
    void play(String clicks) {
        for (int thread : clicks.chars().map(Character::getNumericValue).toArray()) {
            if (game.hasHung || game.threads.get(thread - 1).thread.isDone()) {
                return;
            }
            click(thread);
        }
    }

    void click(int thread) {
        Setup after = setup.withMoves(clicks() + thread);
        Move move = move(game.threads.get(thread - 1), lateMoves.contains(after));
        moves.add(move);
        if (move.kind() == Move.Kind.WAIT && unorderedWaiters() > 1 && lateMoves.add(after)) {
            game.close();
            game = newGame.get();
            moves.clear();
            keptBack.clear();
            play(after.moves());
        }
    }

    List<Move> moves() {
        return List.copyOf(moves);
    }

    /** The moves so far, in the form of {@link Setup#moves}. */
    String clicks() {
        return moves.stream().map(move -> "" + move.thread()).collect(joining());
    }

    List<State> states() {
        return game.threads.stream()
                .map(task -> keptBack.contains(task.thread) ? State.WAITS : task.state(game.hasHung))
                .toList();
    }

    boolean hasHung() {
        return game.hasHung;
    }

    Optional<String> firstPause() {
        return game.conductor.firstPause();
    }

    boolean hasEndedWithAWrongThread() {
        return game.hasEnded() && game.hasWrongThread();
    }

    Verdict verdict() {
        return game.verdict();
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

    /** Ends the game. */
    Position finalPosition() {
        while (!keptBack.isEmpty() && !game.hasHung) {
            step(keptBack.remove(), false);
        }
        List<Event> trace = game.conductor.trace();
        Verdict verdict = game.verdict();
        List<ThreadView> threads = game.threads.stream()
                .map(task -> task.view(trace, game.hasHung))
                .toList();
        List<Connection> connections = IntStream.range(0, game.sockets.size())
                .mapToObj(index -> Connection.of(index + 1, game.sockets.get(index)))
                .toList();
        List<Integer> waiting = numbers(waiting().stream());
        Map<String, String> keys = game.keysNow();
        String noCommand = whyNoCommand();
        game.close();
        if (noCommand == null && !game.hasClosedItsSubject()) {
            noCommand = WORDS.text("noCommand.close");
        }
        String command = noCommand == null ? command() : "";
        return new Position(setup, verdict, threads, connections, waiting, keys, moves, command, noCommand);
    }

    /** Null if a -Dschedule can say all that happened. It has one write and one read for each thread, and no wait. */
    private @Nullable String whyNoCommand() {
        String reason = setup.whyNoCommand();
        if (reason != null) {
            return reason;
        }
        if (hasWait() || firstPause().isPresent()) {
            return WORDS.text("noCommand.wait");
        }
        boolean isComplete = game.hasEnded() && setup.callers().stream().allMatch(this::wroteAndReadOnce);
        return isComplete ? null : WORDS.text("noCommand.unfinished");
    }

    private boolean hasWait() {
        return moves.stream().anyMatch(move -> move.kind() == Move.Kind.WAIT);
    }

    private boolean wroteAndReadOnce(Caller caller) {
        List<Move.Kind> kinds = moves.stream()
                .filter(move -> move.thread() == caller.number())
                .map(Move::kind)
                .toList();
        return kinds.equals(List.of(Move.Kind.WRITE, Move.Kind.READ));
    }

    private String command() {
        String schedule = moves.stream()
                .map(move -> (move.kind() == Move.Kind.WRITE ? "W" : "R") + move.thread())
                .collect(joining(" "));
        return "mvn -q -Dstep=" + setup.share().step + " -Dschedule=\"" + schedule + "\"";
    }

    @Override
    public void close() {
        game.close();
    }
}
