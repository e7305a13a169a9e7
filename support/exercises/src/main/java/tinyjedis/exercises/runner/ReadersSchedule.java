package tinyjedis.exercises.runner;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import org.junit.platform.commons.support.ReflectionSupport;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.server.ThrowawayRedis;

/** Plays -Dschedule on the reader's lock or pool. */
final class ReadersSchedule {
    private ReadersSchedule() {}

    /** The stage test's {@code shared} builds what the threads share. A pool's takes a size: one for each thread. */
    static String play(String stageTest, Schedule schedule) throws ClassNotFoundException {
        Method shared = Arrays.stream(Class.forName(stageTest).getDeclaredMethods())
                .filter(method -> method.getName().equals("shared"))
                .findFirst()
                .orElseThrow();
        Object[] size = {schedule.threads().size()};
        Object factory = ReflectionSupport.invokeMethod(shared, null, Arrays.copyOf(size, shared.getParameterCount()));
        Outcome outcome =
                new Race(ThrowawayRedis.forTest(), (Subject.Factory) Objects.requireNonNull(factory)).play(schedule);
        return outcome.timeline() + "\n" + verdict(outcome, schedule);
    }

    private static String verdict(Outcome outcome, Schedule schedule) {
        boolean allAreRight = outcome.results().stream().allMatch(Outcome.Result::isRight);
        String replies = allAreRight ? "Every thread got its own reply." : "Not every thread got its own reply.";
        if (outcome.isPossible()) {
            return "Your code let " + schedule + " be played. " + replies;
        }
        Schedule.Move move = schedule.moves().get(outcome.turnsTaken());
        return "%s is impossible: at %s your code made %s wait, so the threads then ran freely. %s"
                .formatted(schedule, move, Caller.ALL.get(move.thread() - 1).name(), replies);
    }
}
