package tinyjedis.benchmarks;

import static tinyjedis.lab.narration.Narrator.say;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import tinyjedis.lab.narration.Demo;

/**
 * Measures in rounds, each of which visits every client, so that a noisy minute falls on all alike.
 * JMH does not fork: a new JVM for each visit would spend the time on warming up.
 */
public final class Main {
    private static final Path FOLDER = Path.of("support", "checks", "benchmarks", "target");

    private final int rounds;
    private final int millis;

    private Main(int rounds, int millis) {
        this.rounds = rounds;
        this.millis = millis;
    }

    public static void main(String[] args) {
        boolean quick = List.of(args).contains("true");
        Demo.runOnThrowaway("Benchmark", redis -> {
            Operations.redis = redis;
            Results results = (quick ? new Main(1, 200) : new Main(9, 600)).measure();
            String page = Report.of(results);
            System.out.println("\n" + page);
            Files.writeString(FOLDER.resolve("results.md"), page);
            Chart.draw(results, FOLDER.resolve("benchmarks.png"));
            say("results.md and benchmarks.png are in %s.", FOLDER);
        });
    }

    private Results measure() throws RunnerException {
        Results results = new Results();
        round("Warming up", Mode.Throughput, new Results()::addThroughput);
        for (int round = 1; round <= rounds; round++) {
            round("Throughput, round " + round + " of " + rounds, Mode.Throughput, results::addThroughput);
        }
        round("Latency", Mode.SampleTime, results::addLatency);
        return results;
    }

    private interface Recorder {
        void add(Work work, Contender contender, RunResult run);
    }

    private void round(String name, Mode mode, Recorder recorder) throws RunnerException {
        say("%s", name);
        for (Work work : Work.ALL) {
            for (Contender contender : work.contenders()) {
                recorder.add(work, contender, run(work, contender, mode));
            }
        }
    }

    private RunResult run(Work work, Contender contender, Mode mode) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include("Operations\\." + work.method() + "$")
                        .param("contender", contender.name())
                        .param("valueBytes", String.valueOf(work.valueBytes()))
                        .threads(work.threads())
                        .mode(mode)
                        .forks(0)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(millis / 5))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(millis))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }
}
