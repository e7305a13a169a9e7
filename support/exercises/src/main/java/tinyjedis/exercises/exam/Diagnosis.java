package tinyjedis.exercises.exam;

import static java.util.stream.Collectors.joining;
import static tinyjedis.lab.stages.Story.row;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tinyjedis.lab.stages.Claim;
import tinyjedis.lab.stages.Story;
import tinyjedis.lab.stages.Words;

/** Explains how a test went wrong, from its exception or from what the threads are doing. It reports, never guesses. */
final class Diagnosis {
    private static final int PLACES_SHOWN = 3;
    private static final int THREADS_SHOWN = 4;

    private final ReadersClasses classes;

    Diagnosis(ReadersClasses classes) {
        this.classes = classes;
    }

    String ofFailure(Throwable failure, StageTest test) {
        String story = failure instanceof Claim.Refuted
                ? ("" + failure.getMessage()).stripLeading()
                : Story.endingWith(Words.ofThrown(failure));
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        Collections.reverse(chain);
        String place = chain.stream()
                .map(thrown -> places(thrown.getStackTrace()))
                .filter(places -> !places.isEmpty())
                .findFirst()
                .map(places -> row("Your code", places))
                .orElse("");
        return story + place + testRow(test, failure.getStackTrace());
    }

    String ofStandstill(Duration waited, StageTest test, Thread tester) {
        List<String> doings = Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
                .filter(thread -> !places(thread.getStackTrace()).isEmpty())
                .limit(THREADS_SHOWN)
                .map(thread -> row(
                        "Thread",
                        "\"%s\" %s, at %s"
                                .formatted(thread.getThreadName(), doing(thread), places(thread.getStackTrace()))))
                .toList();
        String came = "nothing happened for " + waited.toSeconds() + " s, so the check stopped waiting."
                + (doings.isEmpty() ? " No thread is in your code: the test waits for something it has not done." : "");
        return Story.endingWith(came) + String.join("", doings) + testRow(test, tester.getStackTrace());
    }

    String ofExit() {
        String place = Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack).anyMatch(frame -> is(frame, "java.lang.Runtime", "exit")))
                .map(this::places)
                .collect(joining());
        return place.isEmpty()
                ? Story.endingWith("the JVM was told to stop, from outside your code.")
                : Story.endingWith("your code called System.exit. A library throws, and lets the program decide.")
                        + row("Your code", place);
    }

    static String ofThreadLeft(Thread thread, String startedAt) {
        Story.given("A test has passed, and has closed all that it opened.");
        return Story.endingWith("your thread \"%s\" still runs. It would keep a program from ending."
                                .formatted(thread.getName())
                        + " Let close() end it.")
                + row("Started", "at " + startedAt);
    }

    /** Where the stack passes through the reader's code, innermost first. Empty if it does not. */
    String places(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(classes::isReaders)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .distinct()
                .limit(PLACES_SHOWN)
                .collect(joining(", from "));
    }

    private String doing(ThreadInfo thread) {
        List<StackTraceElement> inner = Arrays.stream(thread.getStackTrace())
                .takeWhile(frame -> !classes.isReaders(frame))
                .toList();
        if (thread.getThreadState() == Thread.State.RUNNABLE) {
            boolean isInSocket = thread.isInNative()
                    && inner.stream().anyMatch(frame -> frame.getClassName().startsWith("java.net.Socket"));
            return isInSocket ? "waits on a socket" : "keeps the processor busy, in a loop or with slow work";
        }
        if (inner.stream().anyMatch(frame -> frame.getClassName().startsWith("tinyjedis.lab."))) {
            return "waits for a reply that the test is holding up";
        }
        if (inner.stream().anyMatch(frame -> is(frame, "java.lang.Thread", "sleep"))) {
            return "sleeps";
        }
        if (thread.getLockOwnerName() != null) {
            return "waits for a lock that \"" + thread.getLockOwnerName() + "\" holds";
        }
        return "waits for another thread to wake it";
    }

    private static boolean is(StackTraceElement frame, String className, String method) {
        return frame.getClassName().equals(className) && frame.getMethodName().equals(method);
    }

    private static String testRow(StageTest test, StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> is(frame, test.className(), test.method()))
                .findFirst()
                .map(frame ->
                        row("The test", frame.getFileName() + ":" + frame.getLineNumber() + ", in step " + test.step()))
                .orElse("");
    }
}
