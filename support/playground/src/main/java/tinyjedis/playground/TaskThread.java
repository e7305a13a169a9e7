package tinyjedis.playground;

import static org.apache.commons.lang3.StringUtils.abbreviate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.harness.Diagnosis;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.CallerThread;
import tinyjedis.lab.race.CallerThread.Stop;
import tinyjedis.lab.race.Conductor;
import tinyjedis.lab.race.Event;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.threads.HoldUp;
import tinyjedis.playground.Position.Call;
import tinyjedis.playground.Position.Frame;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.ThreadView;

/** A thread that runs one of the {@link Tasks}. It stops before each call, and notes what was asked and answered. */
final class TaskThread {
    private static final int MAX_REPLY = 200;
    private static final int MAX_ERROR = 1000;
    private static final int MAX_FRAMES = 30;

    final Caller caller;
    final CallerThread thread;

    private final Setup setup;
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private volatile boolean mayCall = true;

    TaskThread(Caller caller, Setup setup, Subject subject, Conductor conductor) {
        this.caller = caller;
        this.setup = setup;
        Subject noted = new Subject(
                key -> call("GET " + key, () -> subject.get(key)),
                (key, value) -> call("SET " + key + " " + value, () -> subject.set(key, value)),
                key -> call("INCR " + key, () -> subject.incr(key)),
                subject.close());
        Tasks tasks = new Tasks(noted, setup.task() == Setup.Task.GET ? caller.key() : Game.COUNTER);
        thread = conductor.add(
                caller,
                tasks.key(),
                "",
                Executors.callable(() -> setup.task().run.accept(tasks)));
    }

    private <T extends @Nullable Object> T call(String command, Supplier<T> call) {
        calls.add(new Call(command, null));
        thread.stopBeforeCall();
        if (!mayCall) {
            throw new CancellationException("the game is over");
        }
        T got = call.get();
        calls.set(calls.size() - 1, new Call(command, abbreviate(String.valueOf(got), MAX_REPLY)));
        return got;
    }

    void makeNoMoreCalls() {
        mayCall = false;
    }

    /** The connection at which it is stopped, or 0. */
    int connection() {
        Stop stop = thread.stoppedAt();
        return stop == null ? 0 : stop.connection();
    }

    boolean isWrong(List<Event> trace) {
        if (thread.thrown() != null) {
            return true;
        }
        if (setup.task() == Setup.Task.GET) {
            return thread.isDone() && !caller.value().equals(calls.get(0).got());
        }
        return trace.stream()
                .anyMatch(event -> event instanceof Event.Transfer read
                        && read.caller().equals(caller)
                        && !read.meantFor().equals(caller));
    }

    State state(boolean hasHung) {
        Stop stop = thread.stoppedAt();
        if (stop != null) {
            return stop.before() == Stop.Before.READ ? State.READ : State.WRITE;
        }
        return thread.isDone() ? State.DONE : hasHung ? State.HANGS : State.WAITS;
    }

    /** Says where it was sleeping or spinning, if that is why it counts as waiting. */
    private @Nullable String pause() {
        HoldUp holdUp = thread.holdUp();
        return holdUp == null ? null : holdUp.pause().orElse(null);
    }

    /** Whether it ran to its end, or up to a call that it was told not to make. */
    boolean hasEndedCleanly() {
        return thread.isDone() && (thread.thrown() == null || thread.thrown() instanceof CancellationException);
    }

    ThreadView view(List<Event> trace, boolean hasHung) {
        Throwable thrown = thread.thrown();
        HoldUp holdUp = thread.holdUp();
        return new ThreadView(
                caller.number(),
                caller.name(),
                state(hasHung),
                connection(),
                List.copyOf(calls),
                isWrong(trace),
                thrown == null ? null : error(thrown),
                thrown == null || !setup.share().folder.isTheReaders() ? null : Diagnosis.ofThrown(thrown),
                pause(),
                frames(holdUp != null ? holdUp.stack() : stack(), holdUp));
    }

    private static String error(Throwable e) {
        if (e instanceof LabException) {
            return "" + e.getMessage();
        }
        String message = e.getMessage() == null ? "" : ": " + e.getMessage();
        return abbreviate(e.getClass().getSimpleName() + message, MAX_ERROR);
    }

    private List<StackTraceElement> stack() {
        Throwable thrown = thread.thrown();
        Stop stop = thread.stoppedAt();
        return List.of(
                thrown != null ? thrown.getStackTrace() : (stop == null ? thread : stop.thread()).getStackTrace());
    }

    /** Outermost first, and without the JDK's frames or the lab's. */
    private static List<Frame> frames(List<StackTraceElement> stack, @Nullable HoldUp holdUp) {
        boolean isBlocked = holdUp != null && holdUp.kind() == HoldUp.Kind.BLOCKED;
        List<Frame> frames = new ArrayList<>(HoldUp.outsideTheJdk(stack).stream()
                .filter(element -> !element.getClassName().matches("tinyjedis\\.(lab|playground)\\.(?!Tasks).*"))
                .limit(MAX_FRAMES)
                .map(element -> new Frame(
                        element.getClassName().replaceFirst(".*\\.", ""),
                        element.getMethodName(),
                        element.getFileName(),
                        element.getLineNumber(),
                        isBlocked && element.equals(stack.get(0))))
                .toList());
        Collections.reverse(frames);
        return frames;
    }
}
