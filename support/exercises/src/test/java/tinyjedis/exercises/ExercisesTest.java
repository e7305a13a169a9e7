package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the exercises as a reader does, in a copy of the course. */
class ExercisesTest {
    @TempDir
    Path course;

    private record Run(int exitCode, String report) {}

    static List<Exercise> exercises() {
        return Exercise.ALL;
    }

    @ParameterizedTest(name = "exercise {index}")
    @MethodSource("exercises")
    void theStarterCompilesAndFailsAndTheSolutionPasses(Exercise exercise) throws Exception {
        Run starter = run(exercise);
        assertThat(starter.report()).contains("is not written yet").containsPattern("\n0 of \\d+ tests pass");
        assertThat(starter.exitCode()).isEqualTo(1);

        Files.copy(exercise.solution(course).resolve(exercise.file()), readersFile(exercise), REPLACE_EXISTING);

        Run solved = run(exercise);
        assertThat(solved.report()).containsPattern("\n([1-9]) of \\1 tests pass");
        assertThat(solved.exitCode()).isZero();
    }

    @Test
    void theReadersWorkIsKeptEvenWhenItDoesNotCompile() throws Exception {
        Exercise exercise = Exercise.ALL.get(1);
        Run run = answer(exercise, "return half finished;");

        assertThat(run.report()).contains("does not compile", "Protocol.java:");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(readersFile(exercise)).content(UTF_8).contains("return half finished;");
    }

    @Test
    void anAnswerThatNeverEndsFails() throws Exception {
        Run run = answer(Exercise.ALL.get(0), "while (true) {}");

        assertThat(run.report()).contains("loop for ever", "in your code: Connection.java, line");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void aLockedClientWithNoLockFails() throws Exception {
        Run run = spoil(Exercise.ALL.get(3), "synchronized (client)", "");

        assertThat(run.report()).contains("schedules that went wrong", "1 of 4 tests pass");
    }

    @Test
    void aForgottenCrlfIsExplainedByTheTestThatNamesIt() throws Exception {
        Exercise exercise = Exercise.ALL.get(2);
        Run run = spoil(exercise, "expect('\\r');\n        expect('\\n');", "");

        assertThat(run.report()).containsPattern("FAIL .* closing crlf .*\\R.*ProtocolException");
        int line = Integer.parseInt(run.report().replaceAll("(?s).*ReplyReaderTest.java, line (\\d+).*", "$1"));
        assertThat(Files.readAllLines(exercise.testFile(course)).get(line - 1)).contains("plum");
    }

    @Test
    void aLostSlotIsBlamedOnTakeBack() throws Exception {
        Run run =
                spoil(Exercise.ALL.get(4), "slots.add(connection.isOpen()", "if (connection.isOpen()) slots.add(true");

        assertThat(run.report()).contains("needs takeBack", "5 of 6 tests pass").doesNotContain("in your code");
    }

    private Run spoil(Exercise exercise, String right, String wrong) throws Exception {
        run(exercise);
        String solution = Files.readString(exercise.solution(course).resolve(exercise.file()));
        Files.writeString(readersFile(exercise), solution.replace(right, wrong));
        return run(exercise);
    }

    private Run answer(Exercise exercise, String body) throws Exception {
        run(exercise);
        String starter = Files.readString(readersFile(exercise));
        Files.writeString(readersFile(exercise), starter.replaceAll("throw new UnsupportedOperation.*", body));
        return run(exercise);
    }

    private Path readersFile(Exercise exercise) {
        return course.resolve("my-work/step" + exercise.step())
                .resolve(Exercise.SOURCES)
                .resolve(exercise.file());
    }

    private Run run(Exercise exercise) throws Exception {
        String sources = exercise.module() + "/src";
        FileUtils.copyDirectory(
                new File("../..", sources), course.resolve(sources).toFile());
        Path report = course.resolve("report");
        Process process = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "my" + exercise.step())
                .directory(course.toFile())
                .redirectErrorStream(true)
                .redirectOutput(report.toFile())
                .start();
        try {
            assertThat(process.waitFor(50, TimeUnit.SECONDS))
                    .as("ended in time")
                    .isTrue();
            return new Run(process.exitValue(), Files.readString(report));
        } finally {
            process.destroy();
        }
    }
}
