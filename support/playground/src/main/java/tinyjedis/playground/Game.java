package tinyjedis.playground;

import static org.apache.commons.lang3.ThreadUtils.getAllThreads;

import java.net.Socket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Words;
import tinyjedis.lab.harness.Diagnosis;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.CallerThread;
import tinyjedis.lab.race.ConductedSocket;
import tinyjedis.lab.race.Conductor;
import tinyjedis.lab.race.Event;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.playground.Position.Verdict;

/** A set-up made real: a new subject, new connections, and threads that stand before their first call. */
final class Game implements AutoCloseable {
    static final String COUNTER = "counter";

    private static final Words WORDS = new Words("playground");

    final Conductor conductor;
    final List<ConductedSocket> sockets = new CopyOnWriteArrayList<>();
    final List<TaskThread> threads = new ArrayList<>();
    boolean hasHung;

    private final Setup setup;
    private final Jedis admin;
    private final Subject subject;
    private boolean isClosed;
    private boolean hasClosedItsSubject;

    Game(Setup setup, Conductor conductor, Endpoint redis, Jedis admin) {
        this.setup = setup;
        this.conductor = conductor;
        this.admin = admin;
        startingKeys().forEach(admin::set);
        Supplier<Socket> connect = conductor.socketsTo(redis);
        subject = open(() -> {
            ConductedSocket socket = (ConductedSocket) connect.get();
            sockets.add(socket);
            return socket;
        });
        setup.callers().forEach(caller -> threads.add(new TaskThread(caller, setup, subject, conductor)));
        threads.forEach(task -> conductor.step(task.thread, false));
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

    Map<String, String> keysNow() {
        Map<String, String> keys = startingKeys();
        keys.replaceAll((key, first) -> Objects.requireNonNullElse(admin.get(key), "nil"));
        return keys;
    }

    private Subject open(Supplier<Socket> connect) {
        AtomicReference<Subject> opened = new AtomicReference<>();
        Throwable thrown;
        try {
            thrown = runAlone(
                            "constructor",
                            () -> opened.getAndSet(setup.factory().open(connect)))
                    .thrown();
        } catch (LabException hang) {
            throw hang(WORDS.text("constructor.hangs"), WORDS.text("constructor.advice"));
        }
        if (thrown != null) {
            sockets.forEach(IOUtils::closeQuietly);
            String title = Diagnosis.isNotWrittenYet(thrown)
                    ? WORDS.text("unwritten.title")
                    : WORDS.text("constructor.failed");
            throw new Trouble(title, Diagnosis.ofThrown(thrown));
        }
        return Objects.requireNonNull(opened.get());
    }

    /** On a thread of its own and with the conductor's deadline, because it is code that may hang. */
    private CallerThread runAlone(String name, Callable<?> work) {
        CallerThread thread = conductor.add(Caller.ALICE, name, "", work);
        thread.setName(name);
        conductor.step(thread, false);
        conductor.finish();
        return thread;
    }

    private static Trouble hang(String title, String advice) {
        return new Trouble(title, String.join("\n", Diagnosis.ofThreads()) + "\n" + advice);
    }

    boolean hasEnded() {
        return threads.stream().allMatch(task -> task.thread.isDone());
    }

    boolean hasWrongThread() {
        List<Event> trace = conductor.trace();
        return threads.stream().anyMatch(task -> task.isWrong(trace));
    }

    Verdict verdict() {
        if (hasHung || hasWrongThread()) {
            admin.ping(); // throws if Redis has stalled, so that the code is not blamed
        }
        if (!hasEnded()) {
            return hasHung ? Verdict.HUNG : Verdict.PLAYING;
        }
        boolean lostAnUpdate = setup.task() != Setup.Task.GET
                && !String.valueOf(setup.threads()).equals(admin.get(COUNTER));
        return lostAnUpdate || hasWrongThread() ? Verdict.WRONG : Verdict.RIGHT;
    }

    /** Such a thread cannot be ended, so its JVM must be. */
    static boolean hasStuckThreads() {
        return getAllThreads().stream().anyMatch(any -> any instanceof CallerThread thread && !thread.isDone());
    }

    /** Calls that have begun end by their usual path, and no other begins. Only trouble in close() is reported. */
    @Override
    public void close() {
        if (isClosed || (hasHung && hasStuckThreads())) {
            return;
        }
        isClosed = true;
        threads.forEach(TaskThread::makeNoMoreCalls);
        conductor.finish();
        try {
            Optional<Trouble> trouble = hasStuckThreads() ? Optional.empty() : closeSubject();
            // A thread that threw may have kept a lock or a client. Its exception is then the thing to show.
            if (trouble.isPresent() && threads.stream().allMatch(TaskThread::hasEndedCleanly)) {
                throw trouble.get();
            }
        } finally {
            sockets.forEach(IOUtils::closeQuietly);
        }
    }

    /** Whether the subject's close() has returned. A -Dschedule command fails unless it does. */
    boolean hasClosedItsSubject() {
        return hasClosedItsSubject;
    }

    /** A reader may play before they have written close(). */
    private Optional<Trouble> closeSubject() {
        try {
            CallerThread closer = runAlone("close", Executors.callable(subject.close()));
            hasClosedItsSubject = closer.isDone() && closer.thrown() == null;
            return Optional.ofNullable(closer.thrown())
                    .filter(thrown -> !Diagnosis.isNotWrittenYet(thrown))
                    .map(thrown -> new Trouble(WORDS.text("close.failed"), Diagnosis.ofThrown(thrown)));
        } catch (LabException hang) {
            return Optional.of(hang(WORDS.text("close.hangs"), WORDS.text("close.advice")));
        }
    }
}
