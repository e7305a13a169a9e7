package tinyjedis.exercises;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs an exercise's tests in the order they are written, easiest first, and explains the first failure. */
final class Checker {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
    /** A test that fails after this long has waited out a deadline, and so would the rest. */
    private static final Duration HANG = Duration.ofSeconds(8);

    private static final int MAX_MESSAGE_LINES = 12;

    private final Exercise exercise;
    private final Path testFile;

    Checker(Exercise exercise, Path course) {
        this.exercise = exercise;
        testFile = exercise.testFile(course);
    }

    boolean passes(ClassLoader loader) throws IOException, ClassNotFoundException {
        List<Method> tests = inSourceOrder(loader.loadClass(exercise.test()));
        int passed = 0;
        boolean explained = false;
        for (Method test : tests) {
            long start = System.nanoTime();
            Optional<Throwable> failure = run(test);
            show((failure.isEmpty() ? "pass  " : "FAIL  ") + asSentence(test.getName()));
            if (failure.isEmpty()) {
                passed++;
                continue;
            }
            boolean hangs = System.nanoTime() - start > HANG.toNanos();
            if (!explained || hangs) {
                explain(failure.get());
                explained = true;
            }
            if (hangs) {
                say("Your code seems to wait or loop for ever, so no more tests were run.");
                break;
            }
        }
        scene(passed + " of " + tests.size() + " tests pass.");
        return passed == tests.size();
    }

    private List<Method> inSourceOrder(Class<?> tests) throws IOException {
        String source = Files.readString(testFile);
        return Arrays.stream(tests.getDeclaredMethods())
                .filter(method -> AnnotationSupport.isAnnotated(method, Testable.class))
                .sorted(Comparator.comparingInt(method -> source.indexOf(" " + method.getName() + "(")))
                .toList();
    }

    private static Optional<Throwable> run(Method test) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        try {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectMethod(test.getDeclaringClass(), test))
                                    .filters(TagFilter.includeTags("exercise"))
                                    .configurationParameter(
                                            "junit.jupiter.execution.timeout.default", TIME_LIMIT.toSeconds() + "s")
                                    .build(),
                            listener);
        } catch (OutOfMemoryError e) { // JUnit lets this one through
            return Optional.of(e);
        }
        if (listener.getSummary().getTestsFoundCount() + listener.getSummary().getTotalFailureCount() == 0) {
            throw new IllegalStateException(test + " is not tagged as an exercise");
        }
        return listener.getSummary().getFailures().stream().findFirst().map(failure -> failure.getException());
    }

    private void explain(Throwable failure) {
        String message = failure instanceof AssertionError ? failure.getMessage() : failure.toString();
        String.valueOf(message)
                .lines()
                .takeWhile(line -> !line.startsWith("\tat "))
                .filter(line -> !line.isBlank())
                .limit(MAX_MESSAGE_LINES)
                .forEach(line -> show("        " + StringUtils.abbreviate(line, 90)));
        placesIn(Path.of(exercise.file()), failure)
                .findFirst()
                .ifPresent(place -> show("        in your code: " + place));
        // The outermost call is the test itself, which shows the input. The inner ones are its helpers.
        placesIn(testFile, failure)
                .reduce((inner, outer) -> outer)
                .ifPresent(place -> show("        in the test: " + place));
    }

    private static Stream<String> placesIn(Path file, Throwable failure) {
        String name = String.valueOf(file.getFileName());
        return ExceptionUtils.stream(failure)
                .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
                .filter(frame -> name.equals(frame.getFileName()))
                .map(frame -> name + ", line " + frame.getLineNumber());
    }

    private static String asSentence(String name) {
        return String.join(" ", StringUtils.splitByCharacterTypeCamelCase(name)).toLowerCase(Locale.ROOT);
    }
}
