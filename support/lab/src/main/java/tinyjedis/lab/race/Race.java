package tinyjedis.lab.race;

import static java.util.Collections.indexOfSubList;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import tinyjedis.lab.server.Redis;

/** The scenarios, written once. Step 4 plays them on a shared client and step 5 on a pool. */
public final class Race {
    private final Redis redis;
    private final Subject.Factory factory;
    private final Conductor conductor = new Conductor();

    /** Each scenario opens a subject of its own, and closes it. */
    public Race(Redis redis, Subject.Factory factory) {
        this.redis = redis;
        this.factory = factory;
    }

    /** The keys that the scenarios write, and a demo's others. */
    public static List<String> keysAnd(String... others) {
        return Stream.concat(Caller.ALL.stream().map(Caller::key), Stream.of(others))
                .toList();
    }

    /** Gives each caller's key its value. */
    public static void storeValues(Redis redis) {
        Caller.ALL.forEach(caller -> redis.admin().set(caller.key(), caller.value()));
    }

    /** Each thread GETs its own key, in the order given. */
    public Outcome play(Schedule schedule) {
        storeValues(redis);
        return withSubject(subject -> play(subject, schedule));
    }

    private Outcome play(Subject subject, Schedule schedule) {
        Map<Integer, Actor> actors = new HashMap<>();
        for (int thread : schedule.threads()) {
            Caller caller = Caller.ALL.get(thread - 1);
            Callable<?> get = () -> subject.get().apply(caller.key());
            actors.put(thread, conductor.cast(caller, caller.key(), caller.value(), get));
        }
        return conductor.play(
                schedule.moves().stream().map(move -> actors.get(move.thread())).toList());
    }

    /** Once a move has proved impossible, the schedules that begin the same way are not played again. */
    public Tally everySchedule(int threads) {
        storeValues(redis);
        Tally tally = new Tally(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Queue<Schedule> unplayed = new ArrayDeque<>(Schedule.all(threads));
        while (!unplayed.isEmpty()) {
            // The threads of an impossible schedule end in any order. What that spoils must not count against the next.
            List<Schedule.Move> deadEnd = withSubject(subject -> playUpToADeadEnd(subject, unplayed, tally));
            while (!unplayed.isEmpty() && indexOfSubList(unplayed.element().moves(), deadEnd) == 0) {
                tally.impossible().add(unplayed.remove());
            }
        }
        return tally;
    }

    private List<Schedule.Move> playUpToADeadEnd(Subject subject, Queue<Schedule> unplayed, Tally tally) {
        while (!unplayed.isEmpty()) {
            Outcome outcome = play(subject, unplayed.element());
            if (!outcome.isPossible()) {
                return unplayed.element().moves().subList(0, outcome.turnsTaken() + 1);
            }
            (outcome.isRight() ? tally.right() : tally.wrong()).add(unplayed.remove());
        }
        return List.of();
    }

    /** Both SET, and both replies have arrived before Alice reads. */
    public Outcome mergedReplies() {
        return withSubject(subject -> {
            Actor alice = setter(subject, ALICE);
            Actor bob = setter(subject, BOB);
            alice.readsGreedily = true;
            bob.readsGreedily = true;
            return conductor.play(List.of(alice, bob, alice, bob));
        });
    }

    /** Alice's SET leaves in two writes, cut before her value, and Bob's whole SET comes between them. */
    public Outcome tornRequest() {
        redis.admin().del(ALICE.key(), BOB.key());
        return withSubject(subject -> {
            Actor alice = setter(subject, ALICE);
            Actor bob = setter(subject, BOB);
            alice.cutBeforeEnd = (ALICE.value() + "\r\n").length();
            return conductor.play(List.of(alice, bob, bob, alice, alice));
        });
    }

    private Actor setter(Subject subject, Caller caller) {
        return conductor.cast(caller, caller.key(), "OK", () -> subject.set().apply(caller.key(), caller.value()));
    }

    private <T> T withSubject(Function<Subject, T> scenario) {
        Subject subject = factory.open(conductor.socketsTo(redis));
        try {
            return scenario.apply(subject);
        } finally {
            subject.close().run();
        }
    }
}
