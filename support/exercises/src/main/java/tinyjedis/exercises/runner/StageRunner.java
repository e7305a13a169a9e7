package tinyjedis.exercises.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import tinyjedis.exercises.runner.Result.Kind;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Words;
import tinyjedis.lab.harness.Diagnosis;
import tinyjedis.lab.harness.WorkerChannel;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Overlap;
import tinyjedis.lab.threads.Wait;

/**
 * The worker's main class. It starts a Redis, and then answers each request with a {@link Result}.
 *
 * <p>A request is {@code start}, {@code test class method showsBytes}, {@code schedule class moves}, {@code race
 * class}, or {@code threads}, with tabs between its parts.
 */
public final class StageRunner {
    public static final String START = "start";
    public static final String TEST = "test";
    public static final String SCHEDULE = "schedule";
    public static final String RACE = "race";
    public static final String THREADS = "threads";

    static final Words WORDS = new Words("runner");

    private static final Printed PRINTED = new Printed();

    private final Redis redis = ThrowawayRedis.forTest();
    private final ReadersThreads threads = new ReadersThreads();
    private final WorkerChannel checker;

    private StageRunner(WorkerChannel checker) {
        this.checker = checker;
    }

    public static void main(String[] args) throws Exception {
        WorkerChannel checker = new WorkerChannel(new PrintStream(PRINTED, true, UTF_8));
        StageRunner runner;
        try {
            runner = new StageRunner(checker);
        } catch (LabException e) {
            checker.answer(new Result(Kind.NO_REDIS, "" + e.getMessage()).line());
            return;
        }
        runner.warmUp();
        while (true) {
            checker.answer(runner.answer(checker.nextRequest().split("\t")).line());
        }
    }

    /** A class that is first needed when the heap is full can never be loaded again, so one report is made now. */
    private void warmUp() throws InterruptedException {
        watch("", true, () -> OneTest.run(OneTest.WarmUp.class.getName(), "fails"))
                .line();
    }

    private Result answer(String[] words) throws InterruptedException {
        return switch (words[0]) {
            case TEST -> watch(words[1], Boolean.parseBoolean(words[3]), () -> OneTest.run(words[1], words[2]));
            case SCHEDULE -> watch(words[1], false, () -> ReadersSchedule.play(words[1], Schedule.parse(words[2])));
            case RACE -> watch(words[1], false, () -> ReadersSchedule.compareWithASharedClient(words[1]));
            case THREADS ->
                threads.leftBehind().map(why -> new Result(Kind.FAILED, why)).orElse(passed(""));
            default -> passed("");
        };
    }

    private Result watch(String testClass, boolean showsBytes, Callable<String> work) throws InterruptedException {
        PRINTED.reset();
        WireLog.begin(showsBytes);
        threads.forgetDeath();
        FutureTask<String> task = new FutureTask<>(work);
        Thread test = new Thread(task, Watchdog.TEST_THREAD);
        Duration waited = Watchdog.watch(test, this::tellOfStall);
        if (!task.isDone()) {
            return failed(Kind.STILL_RUNNING, standstill(waited), testLine(testClass, test.getStackTrace()));
        }
        try {
            return passed(task.get());
        } catch (ExecutionException e) {
            Throwable failure = e.getCause() == null ? e : e.getCause();
            return Diagnosis.isNotWrittenYet(failure)
                    ? new Result(Kind.NOT_WRITTEN_YET, Diagnosis.ofThrown(failure))
                    : failed(Kind.FAILED, explain(failure), testLine(testClass, failure.getStackTrace()));
        }
    }

    /** Says nothing while the reader's code may be filling the heap. */
    private void tellOfStall() {
        Runtime heap = Runtime.getRuntime();
        if (heap.totalMemory() - heap.freeMemory() < heap.maxMemory() / 2) {
            String stall = WORDS.text("stall", Watchdog.PATIENCE.toSeconds()) + "\n" + whereTheThreadsAre();
            checker.answer(new Result(Kind.STALLED, (stall + "\n" + WireLog.nothingSent()).strip()).line());
        }
    }

    private static Result passed(String shown) {
        return new Result(Kind.PASSED, shown);
    }

    private Result failed(Kind kind, String explanation, String testLine) {
        String stop = Overlap.lastStop()
                .map(last -> WORDS.text("stopped", last.thread(), last.line()))
                .orElse("");
        String report = Stream.of(
                        explanation,
                        threads.death(),
                        stop,
                        WireLog.nothingSent(),
                        WireLog.report(),
                        PRINTED.report(),
                        testLine)
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(joining("\n\n"));
        return Diagnosis.ofRedis(redis)
                .map(why -> new Result(Kind.NO_REDIS, why))
                .orElse(new Result(kind, report));
    }

    private static String explain(Throwable failure) {
        if (getRootCause(failure) instanceof TimeoutException || failure instanceof ConditionTimeoutException) {
            return standstill(Wait.DEADLINE);
        }
        if (failure instanceof AssertionError && failure.getCause() instanceof AssertionError fromTheLab) {
            return Diagnosis.ofThrown(fromTheLab); // the failed assertion would call it the reader's exception
        }
        // An assertion says what it wanted, and its cause is what came instead.
        return failure instanceof AssertionError && failure.getCause() != null
                ? failure.getMessage() + "\n" + Diagnosis.ofThrown(failure.getCause())
                : Diagnosis.ofThrown(failure);
    }

    private static String standstill(Duration waited) {
        return WORDS.text("standstill", waited.toSeconds()) + "\n" + whereTheThreadsAre();
    }

    private static String whereTheThreadsAre() {
        List<String> threads = Diagnosis.ofThreads();
        return threads.isEmpty() ? WORDS.text("standstill.noThread") : String.join("\n", threads);
    }

    /** The outermost frame is the test method's. */
    private static String testLine(String testClass, StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> frame.getClassName().equals(testClass))
                .reduce((inner, outer) -> outer)
                .map(frame -> WORDS.text("testLine", frame.getFileName(), frame.getLineNumber()))
                .orElse("");
    }
}
