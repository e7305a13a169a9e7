package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.exercises.Javac.Problem;
import tinyjedis.exercises.exam.ReadersClasses;

/** Compiles the reader's code by itself, and then the course's tests or demo against it, outside their folder. */
final class Build {
    private static final int ERRORS_SHOWN = 3;
    private static final int SOURCE_WIDTH = 72;

    private final Folder folder;
    private final Path output;

    Build(Folder folder, Path output) {
        this.folder = folder;
        this.output = output;
    }

    Path output() {
        return output;
    }

    /** Empty if all compiles. */
    Optional<Verdict> withTests() throws IOException {
        List<Path> tests = new ArrayList<>();
        for (Step step : folder.step().stepsToCheck()) {
            tests.addAll(step.stageTests());
        }
        return with(
                tests, folder.step().stepsToCheck().stream().map(Step::tests).toList(), "stage tests");
    }

    Optional<Verdict> withDemo() throws IOException {
        Step step = folder.step();
        List<Path> readers =
                step.toWrite().stream().map(step.solution()::resolve).toList();
        List<Path> demo = Javac.javaFiles(step.solution().resolve("demo")).stream()
                .map(File::toPath)
                .filter(file -> !readers.contains(file))
                .toList();
        return with(demo, List.of(), "demo");
    }

    private Optional<Verdict> with(List<Path> sources, List<Path> helpers, String what) throws IOException {
        String startAgain = "To start this step again, rename " + folder + " and run the same command.";
        if (Javac.javaFiles(folder.sources()).isEmpty()) {
            return failed("There is no Java file in " + folder.step().shown(folder.sources()), startAgain, List.of());
        }
        Path readers = output.resolve(ReadersClasses.READERS);
        List<Problem> problems = Javac.compile(List.of(folder.sources()), readers);
        if (!problems.isEmpty()) {
            boolean isEncoding = problems.stream().anyMatch(p -> p.message().matches(".*(unmappable|\\\\ufeff).*"));
            String advice = isEncoding ? "Save the file as UTF-8, with no byte order mark." : "";
            return failed("Your code does not compile", advice, problems);
        }
        problems = Javac.compile(sources, helpers, List.of(readers), output.resolve(ReadersClasses.COURSES));
        String advice = "Your code compiles, but a class or a public signature that the starter had is missing or has"
                + " changed. A new \"throws\" is a change too. " + startAgain;
        return problems.isEmpty()
                ? Optional.empty()
                : failed("The course's " + what + " cannot be compiled against your code", advice, problems);
    }

    private Optional<Verdict> failed(String heading, String advice, List<Problem> problems) throws IOException {
        List<String> paragraphs = new ArrayList<>();
        for (Problem problem : problems.subList(0, Math.min(problems.size(), ERRORS_SHOWN))) {
            String place = folder.step().shown(problem.file()) + ":" + problem.line();
            paragraphs.add(place + "\n"
                    + (sourceLine(problem) + problem.message()).indent(2).stripTrailing());
        }
        if (problems.size() > ERRORS_SHOWN) {
            paragraphs.add("... and " + (problems.size() - ERRORS_SHOWN) + " more.");
        }
        paragraphs.add(advice);
        return Optional.of(
                Verdict.notCompiled(heading, String.join("\n\n", paragraphs).strip()));
    }

    private static String sourceLine(Problem problem) throws IOException {
        if (problem.line() == 0) {
            return "";
        }
        return new String(Files.readAllBytes(problem.file()), UTF_8)
                .lines()
                .skip(problem.line() - 1L)
                .findFirst()
                .map(line -> "| " + StringUtils.abbreviate(line.strip(), SOURCE_WIDTH) + "\n")
                .orElse("");
    }
}
