package tinyjedis.lab.race;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** Lets one {@link Actor} run at a time, on {@link ConductedSocket}s. After one performance it can cast the next. */
public final class Conductor {
    private final List<Actor> cast = new CopyOnWriteArrayList<>();
    private final CopyOnWriteArrayList<Actor> waiting = new CopyOnWriteArrayList<>();
    private final Queue<Event> trace = new ConcurrentLinkedQueue<>();

    /** Each call connects a new socket, numbered from 1. */
    public Supplier<Socket> socketsTo(Endpoint redis) {
        AtomicInteger count = new AtomicInteger();
        return () -> redis.connect(new ConductedSocket(this, count.incrementAndGet()), Wait.DEADLINE);
    }

    /** Adds an actor whose requests name {@code key} and whose task should return {@code expected}. */
    public Actor cast(Caller caller, String key, String expected, Callable<?> task) {
        Actor actor = new Actor(caller, key, expected, task, () -> record(new Event.Finish(caller)));
        cast.add(actor);
        return actor;
    }

    /** Gives the turns in order, until one cannot be taken. Then lets every actor run to its end. */
    public Outcome play(List<Actor> turns) {
        int taken = 0;
        try {
            while (taken < turns.size() && advance(turns.get(taken))) {
                taken++;
            }
        } finally {
            cast.forEach(actor -> actor.gate.give(Short.MAX_VALUE));
            cast.forEach(Background::join);
        }
        List<Outcome.Result> results = cast.stream().map(Actor::result).toList();
        Outcome outcome = new Outcome(taken == turns.size(), taken, results, List.copyOf(trace));
        cast.clear();
        waiting.clear();
        trace.clear();
        return outcome;
    }

    /** Runs an actor whose task begins with {@link Actor#pauseBeforeCall} as far as that. */
    public void start(Actor actor) {
        actor.start();
        awaitRest(actor, () -> false);
    }

    /**
     * Gives one turn, and returns when every thread has come to rest. An actor that is held up joins those who are
     * {@link #waiting}. When it is let through, it stops before its write, and needs another turn.
     */
    public void step(Actor actor) {
        if (!advance(actor)) {
            actor.gate.takeBack();
            waiting.addIfAbsent(actor);
        }
        // One who gets through may let the next through.
        for (boolean again = true; again; ) {
            again = waiting.removeAll(waiting.stream().filter(this::getsThrough).toList());
        }
    }

    /** Those whom a {@link #step} left at a lock or an empty pool, in the order in which they came. */
    public List<Actor> waiting() {
        return List.copyOf(waiting);
    }

    /** What has happened so far in this performance. */
    public List<Event> trace() {
        return List.copyOf(trace);
    }

    /** Lets the actor make one write or one read. False if a lock or an empty pool keeps it from doing so. */
    private boolean advance(Actor actor) {
        if (actor.isDone) {
            return true;
        }
        HoldUp holdUp = HoldUp.watch(actor, cast);
        actor.gate.give(1);
        if (actor.getState() == Thread.State.NEW) {
            actor.start();
        }
        return awaitRest(actor, holdUp::isSeen);
    }

    private boolean getsThrough(Actor waiter) {
        return awaitRest(waiter, HoldUp.nudge(waiter, cast)::isSeenAgain);
    }

    /** False if the actor is held up on its way. */
    private static boolean awaitRest(Actor actor, BooleanSupplier isHeldUp) {
        long start = System.nanoTime();
        try {
            while (!actor.isAtRest()) {
                // A move signals. Only a thread that cannot move has to be looked at.
                if (actor.stopped.tryAcquire(1, MILLISECONDS)) {
                    continue;
                }
                // In this order: once it has come to its gate or written, an actor also waits, but for the lab.
                if (isHeldUp.getAsBoolean() && !actor.isInMidCall && !actor.isAtRest()) {
                    return false;
                }
                if (System.nanoTime() - start > Wait.DEADLINE.toNanos()) {
                    throw new LabException(actor.getName() + " neither moved nor finished, and waits for nobody.");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LabException("The race was interrupted.", e);
        }
        return true;
    }

    /** A handshake or a health check names no actor's key, and is not a move. A worker may write for an actor. */
    @Nullable
    Actor authorOf(byte[] request) {
        String text = new String(request, ISO_8859_1);
        return cast.stream()
                .filter(actor -> !(Thread.currentThread() instanceof Actor self) || self == actor)
                .filter(actor -> text.contains("\r\n" + actor.key + "\r\n"))
                .findFirst()
                .orElse(null);
    }

    void record(Event event) {
        trace.add(event);
    }
}
