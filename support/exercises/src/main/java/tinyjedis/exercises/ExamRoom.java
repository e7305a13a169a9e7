package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.exercises.exam.Exam;
import tinyjedis.exercises.exam.Message;
import tinyjedis.exercises.exam.StageTest;
import tinyjedis.lab.LabException;

/** A JVM for one {@link Exam}, so that nothing the reader's code does can reach the checker. It warms up at once. */
final class ExamRoom implements AutoCloseable {
    private static final int SECONDS_TO_LEAVE = 3;

    private final Process process;
    private final Set<ProcessHandle> servers = new HashSet<>();

    ExamRoom(List<String> flags) throws IOException {
        List<String> options = new ArrayList<>(flags);
        options.addAll(List.of("-Xmx256m", "-XX:+UseSerialGC", "-Dlab.stressMillis=500"));
        // As in the course's own tests, Latin-1 exposes code that leans on the default charset.
        options.add("-Dfile.encoding=ISO-8859-1");
        process = java(options, List.of(), Exam.class.getName())
                .redirectErrorStream(true)
                .start();
    }

    static ProcessBuilder java(List<String> options, List<Path> classesFirst, String mainClass) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"));
        command.addAll(options);
        Stream<String> classPath = Stream.concat(
                classesFirst.stream().map(Path::toString), Stream.of(System.getProperty("java.class.path")));
        command.addAll(List.of("-classpath", classPath.collect(joining(File.pathSeparator)), mainClass));
        return new ProcessBuilder(command);
    }

    /** {@code task} is one that {@link Exam} describes. */
    Verdict sit(Step step, Path classes, String task) throws IOException, InterruptedException {
        try {
            process.getOutputStream().write((classes.toUri().toASCIIString() + " " + task + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // It has ended already, and what it printed says why.
        }
        BufferedReader lines = process.inputReader(UTF_8);
        Optional<StageTest> test = Optional.empty();
        String exhibit = "";
        String lastWords = "";
        for (String line; (line = lines.readLine()) != null; ) {
            Message message = Message.parse(line);
            switch (message.kind()) {
                case STARTING -> {
                    if (test.isEmpty()) {
                        process.descendants().forEach(servers::add);
                    }
                    test = Optional.of(StageTest.parse(message.text()));
                }
                case EXHIBIT -> exhibit = message.text();
                case PASSED -> {
                    return new Verdict(step.stages(), exhibit, Optional.empty());
                }
                case FAILED -> {
                    return failure(step, test, exhibit, message.text());
                }
                case CANNOT_RUN -> throw new LabException(message.text());
                case NOISE -> lastWords = StringUtils.right(lastWords + message.text() + "\n", 400);
            }
        }
        String ending = "ended with exit code " + process.waitFor() + ".\n" + lastWords;
        if (test.isEmpty()) {
            throw new LabException("The JVM that runs the stage tests " + ending);
        }
        return failure(
                step,
                test,
                exhibit,
                "The JVM stopped in the middle of this test, as Runtime.halt or a crash" + " makes it do. It "
                        + ending);
    }

    private static Verdict failure(Step step, Optional<StageTest> test, String exhibit, String explanation) {
        int passed = test.map(failed -> failed.step() == step.number() ? failed.stage() - 1 : step.stages())
                .orElse(0);
        String heading = test.map(
                        failed -> (failed.step() == step.number() ? "Stage " : "Step " + failed.step() + ", stage ")
                                + failed.stage() + ": " + failed.sentence())
                .orElse("Your code fails");
        return new Verdict(passed, exhibit, Optional.of(new Verdict.Failure(heading, explanation, test)));
    }

    /** The exam ends when its input does. Whatever is left after that is ended by force. */
    @Override
    public void close() {
        process.descendants().forEach(servers::add);
        IOUtils.closeQuietly(process.getOutputStream());
        process.onExit().completeOnTimeout(process, SECONDS_TO_LEAVE, SECONDS).join();
        process.destroyForcibly();
        servers.forEach(ProcessHandle::destroyForcibly);
    }
}
