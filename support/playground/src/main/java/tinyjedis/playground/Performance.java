package tinyjedis.playground;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.LabException;
import tinyjedis.lab.race.Actor;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.ConductedSocket;
import tinyjedis.lab.race.Conductor;
import tinyjedis.lab.race.Event;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.playground.Position.Message;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.Pipe;
import tinyjedis.playground.Position.Player;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.Verdict;

/** One run, on new threads and new connections, which can be looked at between moves. */
final class Performance implements AutoCloseable {
    static final String COUNTER = "counter";

    /** An interrupted thread ends at once, unless its code is stuck in a way that ignores interrupts. */
    private static final int JOIN_MILLIS = 300;

    private final Setup setup;
    private final Jedis admin;
    private final Conductor conductor = new Conductor();
    private final List<ConductedSocket> sockets = new CopyOnWriteArrayList<>();
    private final Shared shared;
    private final List<Part> parts = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private boolean hasHung;

    Performance(Setup setup, Endpoint redis, Jedis admin) {
        this.setup = setup;
        this.admin = admin;
        startingKeys().forEach(admin::set);
        Supplier<Socket> connect = conductor.socketsTo(redis);
        shared = open(() -> {
            ConductedSocket socket = (ConductedSocket) connect.get();
            sockets.add(socket);
            return socket;
        });
        setup.callers().forEach(caller -> parts.add(new Part(caller, setup.task(), shared, conductor)));
        parts.forEach(part -> conductor.start(part.actor));
    }

    private Map<String, String> startingKeys() {
        Map<String, String> keys = new LinkedHashMap<>();
        if (setup.task() == Setup.Task.GET) {
            setup.callers().forEach(caller -> keys.put(caller.key(), caller.value()));
        } else {
            keys.put(COUNTER, "0");
        }
        return keys;
    }

    private Shared open(Supplier<Socket> connect) {
        try {
            return Class.forName("tinyjedis.demo." + setup.share().wiring)
                    .asSubclass(Shared.class)
                    .getConstructor(Supplier.class, int.class)
                    .newInstance(connect, setup.size());
        } catch (ReflectiveOperationException | LinkageError e) {
            sockets.forEach(IOUtils::closeQuietly);
            throw Trouble.thrown("A constructor threw an exception", e);
        }
    }

    boolean canMove(int thread) {
        return !parts.get(thread - 1).actor.isDone() && !hasHung;
    }

    boolean hasThrown(int thread) {
        return parts.get(thread - 1).error() != null;
    }

    Move move(int thread) {
        Move move = observe(parts.get(thread - 1));
        moves.add(move);
        return move;
    }

    private Move observe(Part part) {
        int thread = part.caller.number();
        int before = conductor.trace().size();
        try {
            conductor.step(part.actor);
        } catch (LabException gaveUp) {
            hasHung = true;
            // The thread that hangs may be one that waited, and that this move should have let through.
            if (!part.actor.isDone() && part.actor.parkedAt() == null) {
                return new Move(thread, Move.Kind.HANG, 0, null);
            }
        }
        for (Event event : conductor.trace().stream().skip(before).toList()) {
            if (event instanceof Event.Transfer sent && sent.caller().equals(part.caller)) {
                Move.Kind kind = sent.isWrite() ? Move.Kind.WRITE : Move.Kind.READ;
                return new Move(
                        thread,
                        kind,
                        sent.connection(),
                        Message.of(sent.meantFor().number(), sent.bytes()));
            }
        }
        return new Move(thread, part.actor.isDone() ? Move.Kind.END : Move.Kind.WAIT, 0, null);
    }

    Verdict verdict() {
        if (hasHung) {
            return Verdict.HUNG;
        }
        if (!parts.stream().allMatch(part -> part.actor.isDone())) {
            return Verdict.PLAYING;
        }
        boolean lostAnUpdate = setup.task() != Setup.Task.GET
                && !String.valueOf(setup.threads()).equals(admin.get(COUNTER));
        return lostAnUpdate || parts.stream().anyMatch(this::isWrong) ? Verdict.WRONG : Verdict.RIGHT;
    }

    private boolean isWrong(Part part) {
        if (part.error() != null) {
            return true;
        }
        if (setup.task() == Setup.Task.GET) {
            return part.actor.isDone()
                    && !part.caller.value().equals(part.calls.get(0).got());
        }
        int thread = part.caller.number();
        return moves.stream()
                .anyMatch(move -> move.thread() == thread
                        && move.message() != null
                        && move.message().meantFor() != thread);
    }

    /** The last thing to ask of a performance, because looking at the pool's queue empties it. */
    Position position() {
        Map<String, String> keys = startingKeys();
        keys.replaceAll((key, first) -> Objects.requireNonNullElse(admin.get(key), "nil"));
        List<Pipe> pipes =
                IntStream.range(0, sockets.size()).mapToObj(this::pipe).toList();
        List<Player> players = parts.stream().map(this::player).toList();
        List<Integer> waiting = conductor.waiting().stream()
                .map(actor -> parts.stream().map(part -> part.actor).toList().indexOf(actor) + 1)
                .toList();
        Verdict verdict = verdict();
        String command = command();
        return new Position(
                setup, verdict, players, pipes, emptyTheQueue(pipes), waiting, keys, List.copyOf(moves), command);
    }

    /** Nothing here can look into a pool. So more threads borrow all that it has left, and their sockets tell. */
    private List<Integer> emptyTheQueue(List<Pipe> pipes) {
        long lent = parts.stream().filter(part -> connectionOf(part) > 0).count();
        int free = setup.share().isPool() && conductor.waiting().isEmpty() && !hasHung
                ? Math.max(0, setup.size() - (int) lent)
                : 0;
        if (pipes.size() == lent) {
            return Collections.nCopies(free, 0);
        }
        List<Integer> queue = new ArrayList<>();
        for (Caller caller : Caller.ALL.subList(Setup.MAX_THREADS, Setup.MAX_THREADS + free)) {
            Part borrower = new Part(caller, Setup.Task.GET, shared, conductor);
            parts.add(borrower);
            conductor.start(borrower.actor);
            if (observe(borrower).kind() != Move.Kind.WRITE) {
                break;
            }
            queue.add(connectionOf(borrower) > pipes.size() ? 0 : connectionOf(borrower));
        }
        return queue;
    }

    private static int connectionOf(Part part) {
        Actor.Stop stop = part.actor.parkedAt();
        return stop == null ? 0 : stop.connection();
    }

    private Pipe pipe(int index) {
        ConductedSocket socket = sockets.get(index);
        List<Message> replies = socket.unread().stream()
                .map(reply -> Message.of(reply.meantFor().number(), reply.bytes()))
                .toList();
        return new Pipe(index + 1, !socket.isClosed(), replies);
    }

    private Player player(Part part) {
        Caller caller = part.caller;
        Actor.Stop stop = part.actor.parkedAt();
        State state;
        if (stop != null) {
            state = stop.before() == Actor.Stop.Before.READ ? State.READ : State.WRITE;
        } else {
            state = part.actor.isDone() ? State.DONE : hasHung ? State.HANGS : State.WAITS;
        }

        return new Player(
                caller.number(),
                caller.name(),
                state,
                connectionOf(part),
                List.copyOf(part.calls),
                isWrong(part),
                part.error(),
                part.stack());
    }

    /** A -Dschedule has no place for a write without its read, or for a thread that is left waiting. */
    private String command() {
        List<Move> sent = moves.stream().filter(move -> move.message() != null).toList();
        long writes =
                sent.stream().filter(move -> move.kind() == Move.Kind.WRITE).count();
        if (setup.step().isEmpty()
                || verdict() == Verdict.PLAYING
                || hasHung
                || writes != setup.threads()
                || sent.size() != 2 * writes) {
            return "";
        }
        String schedule = sent.stream()
                .map(move -> (move.kind() == Move.Kind.WRITE ? "W" : "R") + move.thread())
                .collect(joining(" "));
        return "mvn -q -Dstep=" + setup.step() + " -Dschedule=\"" + schedule + "\"";
    }

    /** Ends the threads where they stand, so that no move is made that the reader did not choose. */
    @Override
    public void close() throws IOException, InterruptedException {
        for (Socket socket : sockets) {
            if (!socket.isClosed()) {
                socket.setSoLinger(true, 0); // or a few maps would leave every local port in TIME_WAIT
            }
        }
        for (Part part : parts) {
            Actor.Stop stop = part.actor.parkedAt();
            part.actor.interrupt();
            if (stop != null) {
                stop.thread().interrupt();
            }
        }
        for (Part part : parts) {
            part.actor.join(JOIN_MILLIS);
        }
        sockets.forEach(IOUtils::closeQuietly);
        if (!hasHung && parts.stream().allMatch(part -> part.actor.isDone())) {
            shared.close();
        }
    }
}
