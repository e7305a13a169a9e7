package tinyjedis.benchmarks;

import static tinyjedis.lab.narration.Narrator.say;

import io.lettuce.core.resource.EpollProvider;
import io.lettuce.core.resource.KqueueProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Demo;

/**
 * Measures in rounds, each of which gives every client a turn, so that a noisy minute falls on all alike.
 * JMH does not fork: a new JVM for each turn would spend the time on warming up.
 */
public final class Main {
    private static final Path FOLDER = Path.of("support", "checks", "benchmarks", "target");

    private final List<Work> works;
    private final int rounds;
    private final int turnMillis;

    private Main(boolean quick, String rounds, String only) {
        if (!rounds.matches("[1-9]\\d?")) {
            throw new LabException("-Drounds must be from 1 to 99, not \"" + rounds + "\".");
        }
        this.rounds = quick ? 1 : Integer.parseInt(rounds);
        turnMillis = quick ? 100 : 450;
        Pattern wanted = Pattern.compile(only, Pattern.CASE_INSENSITIVE);
        works = Work.ALL.stream()
                .map(work -> work.only(wanted))
                .filter(work -> !work.contenders().isEmpty())
                .toList();
        if (works.isEmpty()) {
            throw new LabException("-Donly matches nothing. It is a regular expression, to be found in lines like"
                    + " \"GET, 8 threads, loopback, our pool\".");
        }
    }

    /** The arguments are the values of -Dquick, -Drounds and -Donly. */
    public static void main(String[] args) {
        Demo.runOnThrowaway("Benchmark", redis -> {
            Operations.redis = redis;
            new Main(Boolean.parseBoolean(args[0]), args[1], args[2]).measure();
        });
    }

    private void measure() throws IOException, RunnerException {
        boolean isNative = EpollProvider.isAvailable() || KqueueProvider.isAvailable();
        say("Warming up. Lettuce uses %s transport.", isNative ? "Netty's native" : "Java's NIO");
        round(new Results());
        Results results = new Results();
        for (int round = 1; round <= rounds; round++) {
            say("Round %d of %d", round, rounds);
            round(results);
        }
        String page = new Report(works, results).toString();
        System.out.println("\n" + page);
        Files.writeString(FOLDER.resolve("results.md"), page);
        Chart.draw(works, results, FOLDER.resolve("benchmarks.png"));
        say("results.md and benchmarks.png are in %s.", FOLDER);
    }

    private void round(Results results) throws RunnerException {
        for (Work work : works) {
            for (Contender contender : work.contenders()) {
                var allocation = turn(work, contender).getSecondaryResults().get("gc.alloc.rate.norm");
                var reading = new Results.Reading(
                        Operations.nanos.getTotalCount() * 1e9 / Operations.elapsedNanos,
                        Operations.nanos.getValueAtPercentile(99.9) / 1e6,
                        Operations.nanos.getMaxValue() / 1e6,
                        Objects.requireNonNull(allocation).getScore());
                results.of(work, contender).add(reading);
            }
        }
    }

    private RunResult turn(Work work, Contender contender) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include("Operations\\." + work.method() + "$")
                        .param("link", work.link().name())
                        .param("contender", contender.name())
                        .param("valueBytes", String.valueOf(work.valueBytes()))
                        .threads(work.threads())
                        .forks(0)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(turnMillis / 6))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(turnMillis))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }
}
