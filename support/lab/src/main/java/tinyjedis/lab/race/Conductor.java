package tinyjedis.lab.race;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import tinyjedis.lab.Background;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Wait;

/** Lets one {@link Actor} run at a time, on {@link ConductedSocket}s. Good for one performance. */
public final class Conductor {
    private final List<Actor> cast = new ArrayList<>();
    private final Queue<Event> trace = new ConcurrentLinkedQueue<>();

    /** Adds an actor whose requests name {@code key} and whose task should return {@code expected}. */
    public Actor cast(Role role, String key, String expected, Callable<?> task) {
        Actor actor = new Actor(role, key, expected, task, trace);
        cast.add(actor);
        return actor;
    }

    /** In each turn, that actor runs until it has made its next write or has finished. */
    public Outcome play(List<Actor> turns) {
        boolean possible = true;
        try {
            for (int i = 0; possible && i < turns.size(); i++) {
                possible = advance(turns.get(i));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LabException("The race was interrupted.", e);
        } finally {
            cast.forEach(actor -> actor.gate.release(turns.size()));
            cast.forEach(Background::join);
        }
        List<Outcome.Result> results = cast.stream().map(Actor::result).toList();
        return new Outcome(possible, results, List.copyOf(trace));
    }

    /** False if a lock or an empty pool keeps the actor from writing. */
    private boolean advance(Actor actor) throws InterruptedException {
        if (actor.isDone) {
            return true;
        }
        if (actor.getState() == Thread.State.NEW) {
            actor.start();
        } else {
            actor.gate.release();
        }
        long start = System.nanoTime();
        while (!actor.stopped.tryAcquire(200, MICROSECONDS)) {
            // In this order: after its write an actor also waits, but for the lab.
            if (isWaiting(actor) && !actor.hasWritten) {
                return false;
            }
            if (System.nanoTime() - start > Wait.DEADLINE.toNanos()) {
                throw new LabException(actor.getName() + " neither wrote, finished nor waited for another thread.");
            }
        }
        if (actor.isDone) {
            Background.join(actor);
        }
        return true;
    }

    private boolean isWaiting(Actor actor) {
        return switch (actor.getState()) {
            case WAITING, TIMED_WAITING -> true;
            case BLOCKED -> isBlockedByAnotherActor(actor);
            default -> false;
        };
    }

    /** The JVM's own monitors, such as a class loader's, block a thread only for a moment. */
    private boolean isBlockedByAnotherActor(Actor actor) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(actor.getId());
        return info != null && cast.stream().anyMatch(other -> other.getId() == info.getLockOwnerId());
    }
}
