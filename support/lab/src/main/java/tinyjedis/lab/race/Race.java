package tinyjedis.lab.race;

import static tinyjedis.lab.race.Role.ALICE;
import static tinyjedis.lab.race.Role.BOB;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tinyjedis.lab.Redis;

/** The scenarios, written once. Step 4 plays them on a shared client and step 5 on a pool. */
public final class Race {
    private final Redis redis;
    private final Subject.Factory factory;

    /** Each scenario opens a subject of its own, and closes it. */
    public Race(Redis redis, Subject.Factory factory) {
        this.redis = redis;
        this.factory = factory;
    }

    /** The keys that the scenarios write, and a demo's others. */
    public static List<String> keysAnd(String... others) {
        return Stream.concat(Role.ALL.stream().map(Role::key), Stream.of(others))
                .toList();
    }

    /** Gives each role's key its value. */
    public static void storeValues(Redis redis) {
        redis.admin()
                .mset(Role.ALL.stream()
                        .flatMap(role -> Stream.of(role.key(), role.value()))
                        .toArray(String[]::new));
    }

    /** Each thread GETs its own key, in the order given. */
    public Outcome play(Schedule schedule) {
        storeValues(redis);
        return withSubject(subject -> play(subject, schedule));
    }

    private static Outcome play(Subject subject, Schedule schedule) {
        Conductor conductor = new Conductor();
        Map<Integer, Actor> actors = new HashMap<>();
        for (int thread : schedule.threads()) {
            Role role = Role.ALL.get(thread - 1);
            actors.put(
                    thread,
                    conductor.cast(
                            role, role.key(), role.value(), () -> subject.get().apply(role.key())));
        }
        return conductor.play(schedule.moves().stream()
                .map(Schedule.Move::thread)
                .map(actors::get)
                .toList());
    }

    public Tally everySchedule(int threads) {
        storeValues(redis);
        return withSubject(subject -> {
            Tally tally = new Tally(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            for (Schedule schedule : Schedule.all(threads)) {
                Outcome outcome = play(subject, schedule);
                if (outcome.isPossible()) {
                    (outcome.isRight() ? tally.right() : tally.wrong()).add(schedule);
                } else {
                    tally.impossible().add(schedule);
                }
            }
            return tally;
        });
    }

    /** Bob, who wrote second, reads first. */
    public Outcome swappedReplies() {
        return play(Schedule.parse("W1 W2 R2 R1"));
    }

    /** Both SET, and both replies have arrived before Alice reads. */
    public Outcome mergedReplies() {
        return withSubject(subject -> {
            Conductor conductor = new Conductor();
            Actor alice = setter(conductor, subject, ALICE);
            Actor bob = setter(conductor, subject, BOB);
            alice.readsGreedily = true;
            bob.readsGreedily = true;
            return conductor.play(List.of(alice, bob, alice, bob));
        });
    }

    /** Alice's SET leaves in two writes, cut before her value, and Bob's whole SET comes between them. */
    public Outcome tornRequest() {
        redis.admin().del(ALICE.key(), BOB.key());
        return withSubject(subject -> {
            Conductor conductor = new Conductor();
            Actor alice = setter(conductor, subject, ALICE);
            Actor bob = setter(conductor, subject, BOB);
            alice.cutBeforeEnd = (ALICE.value() + "\r\n").length();
            return conductor.play(List.of(alice, bob, bob, alice, alice));
        });
    }

    private static Actor setter(Conductor conductor, Subject subject, Role role) {
        return conductor.cast(role, role.key(), "OK", () -> subject.set().apply(role.key(), role.value()));
    }

    private <T> T withSubject(Function<Subject, T> scenario) {
        Subject subject = factory.open(ConductedSocket.to(redis));
        try {
            return scenario.apply(subject);
        } finally {
            subject.close().run();
        }
    }
}
