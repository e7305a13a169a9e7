package tinyjedis.playground;

import static org.apache.commons.lang3.StringUtils.abbreviate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.race.Actor;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Conductor;
import tinyjedis.playground.Position.Call;
import tinyjedis.playground.Position.Frame;

/** One thread's side of what is shared. It pauses before each call, and notes what was asked and what came back. */
final class Part implements Shared {
    private static final int MAX_TEXT = 200;
    private static final int MAX_FRAMES = 30;

    final Caller caller;
    final Actor actor;
    final List<Call> calls = new CopyOnWriteArrayList<>();

    private final Shared shared;
    private volatile @Nullable Throwable thrown;

    Part(Caller caller, Setup.Task task, Shared shared, Conductor conductor) {
        this.caller = caller;
        this.shared = shared;
        String key = task == Setup.Task.GET ? caller.key() : Performance.COUNTER;
        actor = conductor.cast(caller, key, "", () -> run(task, new Tasks(this, key)));
    }

    private String run(Setup.Task task, Tasks tasks) {
        try {
            switch (task) {
                case GET -> tasks.getOwnKey();
                case GETSET -> tasks.getThenSet();
                case INCR -> tasks.incr();
            }
        } catch (Throwable e) {
            thrown = e;
        }
        return "";
    }

    @Override
    public @Nullable String get(String key) throws Exception {
        return call("GET " + key, () -> shared.get(key));
    }

    @Override
    public String set(String key, String value) throws Exception {
        return call("SET " + key + " " + value, () -> shared.set(key, value));
    }

    @Override
    public long incr(String key) throws Exception {
        return call("INCR " + key, () -> shared.incr(key));
    }

    private <T> T call(String command, Callable<T> call) throws Exception {
        calls.add(new Call(command, null));
        actor.pauseBeforeCall();
        T got = call.call();
        calls.set(calls.size() - 1, new Call(command, abbreviate(String.valueOf(got), MAX_TEXT)));
        return got;
    }

    @Nullable
    String error() {
        Throwable e = thrown;
        if (e == null) {
            return null;
        }
        return abbreviate(
                e.getClass().getSimpleName() + (e.getMessage() == null ? "" : ": " + e.getMessage()), MAX_TEXT);
    }

    /** Outermost first, and without the JDK's frames or the lab's. */
    List<Frame> stack() {
        Throwable e = thrown;
        Actor.Stop stop = actor.parkedAt();
        StackTraceElement[] elements =
                e != null ? e.getStackTrace() : (stop == null ? actor : stop.thread()).getStackTrace();
        boolean isBlocked = actor.getState() == Thread.State.BLOCKED;
        List<Frame> frames = new ArrayList<>(Arrays.stream(elements)
                .filter(element -> element.getModuleName() == null && element.getFileName() != null)
                .filter(element -> !element.getClassName().matches("tinyjedis\\.(lab|playground)\\.(?!Tasks).*"))
                .limit(MAX_FRAMES)
                .map(element -> new Frame(
                        element.getClassName().replaceFirst(".*\\.", ""),
                        element.getMethodName(),
                        element.getFileName(),
                        element.getLineNumber(),
                        isBlocked && element.equals(elements[0])))
                .toList());
        Collections.reverse(frames);
        return frames;
    }
}
