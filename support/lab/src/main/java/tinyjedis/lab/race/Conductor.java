package tinyjedis.lab.race;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** Lets one {@link Actor} run at a time, on {@link ConductedSocket}s. After one performance it can cast the next. */
public final class Conductor {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** A move takes microseconds, so a thread that burns this much processor time without making one is spinning. */
    private static final Duration SPINNING = Duration.ofMillis(100);

    private final List<Actor> cast = new CopyOnWriteArrayList<>();
    private final Queue<Event> trace = new ConcurrentLinkedQueue<>();

    /** Each call connects a new socket, numbered from 1. */
    public Supplier<Socket> socketsTo(Redis redis) {
        AtomicInteger count = new AtomicInteger();
        return () -> redis.connect(new ConductedSocket(this, count.incrementAndGet()), Wait.DEADLINE);
    }

    /** Adds an actor whose requests name {@code key} and whose task should return {@code expected}. */
    public Actor cast(Role role, String key, String expected, Callable<?> task) {
        Actor actor = new Actor(role, key, expected, task, () -> record(new Event.Finish(role)));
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
            cast.forEach(actor -> actor.turns.release(Short.MAX_VALUE));
            cast.forEach(Background::join);
        }
        List<Outcome.Result> results = cast.stream().map(Actor::result).toList();
        Outcome outcome = new Outcome(taken == turns.size(), taken, results, List.copyOf(trace));
        cast.clear();
        trace.clear();
        return outcome;
    }

    /** Lets the actor make one write or one read. False if a lock or an empty pool keeps it from doing so. */
    private boolean advance(Actor actor) {
        if (actor.isDone) {
            return true;
        }
        actor.turns.release();
        if (actor.getState() == Thread.State.NEW) {
            actor.start();
        }
        long start = System.nanoTime();
        try {
            // A move signals. Only a thread that cannot move has to be looked at.
            while (!actor.stopped.tryAcquire(1, MILLISECONDS)) {
                // In this order: once it has written, an actor also waits, but for the lab.
                if (isHeldUp(actor) && !actor.isInMidCall && !actor.isDone) {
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

    private boolean isHeldUp(Actor actor) {
        ThreadInfo info = THREADS.getThreadInfo(actor.getId());
        if (info == null || cast.stream().noneMatch(other -> other.isInMidCall)) {
            return false;
        }
        return switch (info.getThreadState()) {
            case WAITING, TIMED_WAITING -> true;
            // The JVM's own monitors, such as a class loader's, block a thread only for a moment.
            case BLOCKED -> cast.stream().anyMatch(other -> other.getId() == info.getLockOwnerId());
            default -> THREADS.getThreadCpuTime(actor.getId()) > SPINNING.toNanos();
        };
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
