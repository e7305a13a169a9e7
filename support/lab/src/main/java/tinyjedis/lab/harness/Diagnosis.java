package tinyjedis.lab.harness;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.substringBefore;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.LabException;
import tinyjedis.lab.server.Endpoint;

/**
 * Sentences for the reader about trouble in their code or in Redis. They say what was seen, and never guess. It works
 * inside a {@link WorkerProcess}, whose class path begins with the reader's classes.
 */
public final class Diagnosis {
    private static final String READERS_CLASSES =
            substringBefore(System.getProperty("java.class.path"), File.pathSeparator);
    private static final int PLACES_SHOWN = 3;
    private static final int THREADS_SHOWN = 4;
    private static final int MESSAGE_LENGTH = 200;

    private Diagnosis() {}

    /** Whether this is the exception with which a starter's methods begin. */
    public static boolean isNotWrittenYet(Throwable thrown) {
        return ExceptionUtils.getRootCause(thrown) instanceof UnsupportedOperationException root
                && ("" + root.getMessage()).endsWith("not written yet");
    }

    /** What was thrown, what to do about it, and where in the reader's code it began. */
    public static String ofThrown(Throwable thrown) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        Collections.reverse(chain);
        String place = chain.stream()
                .map(link -> places(link.getStackTrace()))
                .filter(places -> !places.isEmpty())
                .findFirst()
                .map(places -> "\nIn your code: " + places)
                .orElse("");
        return whatWasThrown(thrown, chain.get(0), place.isEmpty() ? "The run ended with " : "Your code threw ")
                + place;
    }

    private static String whatWasThrown(Throwable thrown, Throwable root, String opening) {
        if (isNotWrittenYet(root)) {
            return root.getMessage() + ". Replace its throw with your code.";
        }
        if (root instanceof OutOfMemoryError) {
            return "Your code ran out of memory. Does a loop collect data without ever ending?";
        }
        if (root instanceof AssertionError || root instanceof LabException) {
            return ("" + root.getMessage()).strip(); // a test's or the lab's own words
        }
        String advice = ("" + root.getMessage()).matches("Socket (is )?closed")
                ? "\nThe socket was already closed: by close(), or by closing a stream, as try-with-resources does."
                : "";
        return opening + named(thrown) + (root.equals(thrown) ? "" : ", caused by " + named(root)) + "." + advice;
    }

    private static String named(Throwable thrown) {
        String message = thrown.getMessage();
        return thrown.getClass().getSimpleName()
                + (message == null
                        ? ""
                        : " ("
                                + Bytes.printable(abbreviate(message, MESSAGE_LENGTH))
                                        .replace("\n", "\\n") + ")");
    }

    /** One line for each thread that is now inside the reader's code: what it does, and where. */
    public static List<String> ofThreads() {
        return Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
                .filter(thread -> !places(thread.getStackTrace()).isEmpty())
                .limit(THREADS_SHOWN)
                .map(thread -> "Thread \"%s\" %s, at %s."
                        .formatted(thread.getThreadName(), doing(thread), places(thread.getStackTrace())))
                .toList();
    }

    private static String doing(ThreadInfo thread) {
        String calls = Arrays.stream(thread.getStackTrace())
                .takeWhile(frame -> !isReaders(frame))
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .collect(joining(" "));
        if (thread.getThreadState() == Thread.State.RUNNABLE) {
            return thread.isInNative() && calls.contains("java.net.Socket")
                    ? "waits on a socket"
                    : "keeps the processor busy, in a loop or with slow work";
        }
        if (calls.contains("tinyjedis.")) {
            return "is held there by the course, on purpose";
        }
        if (calls.contains("java.lang.Thread.sleep")) {
            return "sleeps";
        }
        return thread.getLockOwnerName() == null
                ? "waits for another thread to wake it"
                : "waits for a lock that \"" + thread.getLockOwnerName() + "\" holds";
    }

    /** Empty unless the reader's code is ending the JVM. */
    static Optional<String> ofExit() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.toString(stack).contains("java.lang.Runtime.exit("))
                .map(Diagnosis::places)
                .filter(places -> !places.isEmpty())
                .findFirst()
                .map(places -> "Your code called System.exit, at " + places
                        + ". Throw an exception instead: a library lets the program decide when to end.");
    }

    /** Empty if the server answers. Ask it before blaming the reader's code. It works outside a worker too. */
    public static Optional<String> ofRedis(Endpoint redis) {
        try (Jedis probe = new Jedis(redis::connect)) {
            probe.ping();
            return Optional.empty();
        } catch (JedisDataException e) {
            return Optional.empty(); // an error is an answer too
        } catch (LabException | JedisException e) {
            return Optional.of("The Redis that the course started on port " + redis.port()
                    + " no longer answers. Run the mvn command again, which starts a new one.");
        }
    }

    /** Where the stack passes through the reader's code, innermost first. Empty if it does not. */
    public static String places(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(Diagnosis::isReaders)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .distinct()
                .limit(PLACES_SHOWN)
                .collect(joining(", from "));
    }

    public static boolean isReaders(StackTraceElement frame) {
        return frame.getModuleName() == null
                && new File(READERS_CLASSES, frame.getClassName().replace('.', '/') + ".class").exists();
    }
}
