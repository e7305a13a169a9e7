package tinyjedis.exercises.runner;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import tinyjedis.lab.harness.Diagnosis;

/** Finds a thread that the reader's code has started and never ends. It sees the threads that descend from its maker. */
final class ReadersThreads {
    private static final Duration TIME_TO_END = Duration.ofSeconds(1);

    private final Set<Thread> ours = Thread.getAllStackTraces().keySet();
    private volatile String lastStartedAt = "";

    /** The JDK calls childValue while a thread is being made, which shows who makes it. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Boolean> inherited = new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean parent) {
            String place = Diagnosis.places(new Throwable().getStackTrace());
            if (!place.isEmpty()) {
                lastStartedAt = place;
            }
            return parent;
        }
    };

    ReadersThreads() {
        inherited.set(true);
    }

    Optional<String> leftBehind() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (lastStartedAt.isEmpty() || thread.isDaemon() || ours.contains(thread)) {
                continue;
            }
            thread.join(TIME_TO_END.toMillis());
            if (thread.isAlive()) {
                return Optional.of(("A test has closed all that it opened, but your thread \"%s\" still runs. It would"
                                + " keep a program from ending. Let close() end it.\nYour code last made a thread at %s")
                        .formatted(thread.getName(), lastStartedAt));
            }
        }
        return Optional.empty();
    }
}
