package tinyjedis.exercises.exam;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import tinyjedis.exercises.exam.Message.Kind;
import tinyjedis.lab.LabException;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Claim;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Story;
import tinyjedis.lab.stages.Words;
import tinyjedis.lab.threads.Wait;

/**
 * Warms up, reads one line, does the task on it, and prints {@link Message}s. It ends when its input does.
 *
 * <p>The line is a build's URI and one of: {@code stages step:class...}, {@code test} and a {@link StageTest}, or
 * {@code schedule class moves...}.
 */
public final class Exam {
    public static final String STAGES = "stages";
    public static final String ONE_TEST = "test";
    public static final String SCHEDULE = "schedule";

    private static final PrintStream TO_CHECKER = System.out;
    private static final Launcher JUNIT = LauncherFactory.create();
    private static final Printed PRINTED = new Printed();
    private static final AtomicBoolean HAS_ENDED = new AtomicBoolean();

    private final ReadersClasses classes;
    private final Diagnosis diagnosis;
    private final Invigilator invigilator;

    private Exam(Path build) {
        classes = new ReadersClasses(build);
        diagnosis = new Diagnosis(classes);
        invigilator = new Invigilator(diagnosis);
    }

    public static void main(String[] args) throws IOException {
        System.setOut(new PrintStream(PRINTED, true, UTF_8));
        System.setErr(System.out);
        BufferedReader fromChecker = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(InputStream.nullInputStream());
        try {
            run(WarmUp.class, "startsRedis").ifPresent(ExceptionUtils::asRuntimeException);
            String line = fromChecker.readLine();
            if (line != null) {
                List<String> words = List.of(line.split(" "));
                Exam exam = new Exam(Path.of(URI.create(words.get(0))));
                new Thread(() -> exam.sit(words.get(1), words.subList(2, words.size()))).start();
            }
        } catch (LabException e) {
            end(Kind.CANNOT_RUN, "" + e.getMessage());
        }
        fromChecker.transferTo(Writer.nullWriter());
        HAS_ENDED.set(true);
        System.exit(0);
    }

    /** Loads what every test needs. It also keeps the want of a server from being blamed on the reader's code. */
    static final class WarmUp {
        @Test
        void startsRedis() {
            Redis redis = ThrowawayRedis.forTest();
            Wait.until("Redis to answer", () -> redis.admin().ping().equals("PONG"));
            // A class that is first needed when the heap is full can never be loaded again.
            Claim.claim("a report", () -> Story.endingWith(Words.ofThrown(new Error("warm"))))
                    .succeeds();
        }
    }

    private void sit(String task, List<String> words) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> fail(diagnosis.ofExit())));
        try {
            Optional<String> failure = switch (task) {
                case STAGES -> firstFailure(stageTests(words));
                case ONE_TEST -> run(StageTest.parse(String.join(" ", words)));
                default -> play(words.get(0), Schedule.parse(String.join(" ", words.subList(1, words.size()))));
            };
            failure.ifPresentOrElse(Exam::fail, () -> end(Kind.PASSED, ""));
        } catch (Throwable e) {
            end(Kind.CANNOT_RUN, "The stage tests could not be run: " + e);
        }
    }

    /** By step as given, then by stage, and within a stage as they are written. */
    private List<StageTest> stageTests(List<String> stepsAndClasses) throws IOException, ClassNotFoundException {
        List<StageTest> tests = new ArrayList<>();
        for (String stepAndClass : stepsAndClasses) {
            int step = Integer.parseInt(StringUtils.substringBefore(stepAndClass, ":"));
            String name = StringUtils.substringAfter(stepAndClass, ":");
            List<String> order = classes.methodsOf(name);
            Arrays.stream(classes.loadClass(name).getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Stage.class))
                    .sorted(Comparator.comparingInt(method -> order.indexOf(method.getName())))
                    .forEach(method -> tests.add(new StageTest(
                            step, method.getAnnotation(Stage.class).value(), name, method.getName())));
        }
        List<Integer> steps = tests.stream().map(StageTest::step).toList();
        tests.sort(Comparator.comparing((StageTest test) -> steps.indexOf(test.step()))
                .thenComparing(StageTest::stage));
        return tests;
    }

    private Optional<String> firstFailure(List<StageTest> tests) throws ClassNotFoundException, InterruptedException {
        int step = tests.get(0).step();
        int lastStage = tests.stream()
                .filter(test -> test.step() == step)
                .mapToInt(StageTest::stage)
                .max()
                .orElseThrow();
        for (StageTest test : tests) {
            Optional<String> failure = run(test);
            // close() need not work before the last stage. Later, the collector may have ended a forgotten executor.
            if (failure.isEmpty() && test.step() == step && test.stage() == lastStage) {
                begin(new StageTest(step, lastStage, "", "noThreadIsLeftBehind"));
                failure = invigilator.threadsLeftBehind();
            }
            if (failure.isPresent()) {
                return failure;
            }
        }
        return Optional.empty();
    }

    private Optional<String> run(StageTest test) throws ClassNotFoundException, InterruptedException {
        begin(test);
        Class<?> testClass = classes.loadClass(test.className());
        return watch(test, () -> run(testClass, test.method()));
    }

    private Optional<String> play(String testClass, Schedule schedule) throws InterruptedException {
        return watch(new StageTest(0, 0, testClass, ""), () -> {
            ReadersSchedule.play(classes.loadClass(testClass), schedule);
            return Optional.empty();
        });
    }

    private Optional<String> watch(StageTest test, Callable<Optional<Throwable>> work) throws InterruptedException {
        PRINTED.forget();
        Story.forget();
        Optional<String> failure = invigilator.watch(test, work);
        if (failure.isEmpty() && !Story.drawing().isEmpty()) {
            send(Kind.EXHIBIT, Story.drawing());
        }
        return failure;
    }

    private static Optional<Throwable> run(Class<?> testClass, String method) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        JUNIT.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectMethod(testClass, method))
                        .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                        .build(),
                listener);
        var summary = listener.getSummary();
        if (summary.getTestsStartedCount() + summary.getTotalFailureCount() == 0) {
            return Optional.of(new LabException(method + " has a @Stage, but did not run as a @Test"));
        }
        return summary.getFailures().stream().findFirst().map(failure -> failure.getException());
    }

    private static void begin(StageTest test) {
        send(Kind.STARTING, test.toString());
    }

    private static void fail(String explanation) {
        end(Kind.FAILED, explanation + PRINTED.report());
    }

    private static void end(Kind kind, String text) {
        if (!HAS_ENDED.getAndSet(true)) {
            send(kind, text);
        }
    }

    private static void send(Kind kind, String text) {
        TO_CHECKER.println(new Message(kind, text).line());
        TO_CHECKER.flush();
    }
}
