package tinyjedis.lab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Words;
import tinyjedis.lab.threads.ChildJvm;

/** Compiles UTF-8 sources against this JVM's class path. */
public final class Javac {
    private static final Words WORDS = new Words("harness");
    private static final int ERRORS_SHOWN = 3;
    private static final int SOURCE_WIDTH = 72;

    private final Path course;

    /** Errors name their files as seen from {@code course}. */
    public Javac(Path course) {
        this.course = course.toAbsolutePath();
    }

    /** Empty on success. Otherwise the first errors, in javac's English, and advice in the reader's language. */
    public Optional<String> compile(List<Path> files, Path output) throws IOException {
        return compile(files, List.of(), List.of(), output);
    }

    /** What the files use is looked up in the folders of {@code sourcePath} and {@code classPath}. */
    public Optional<String> compile(List<Path> files, List<Path> sourcePath, List<Path> classPath, Path output)
            throws IOException {
        if (files.isEmpty()) {
            return Optional.of(WORDS.text("javac.noFiles"));
        }
        List<Diagnostic<? extends JavaFileObject>> errors = errors(files, sourcePath, classPath, output);
        return errors.isEmpty() ? Optional.empty() : Optional.of(explain(errors, files));
    }

    /** For files that the reader should not edit: it gives the first error's message, and names no file. */
    public Optional<String> compileOurs(List<Path> files, List<Path> classPath, Path output) throws IOException {
        return errors(files, List.of(), classPath, output).stream()
                .findFirst()
                .map(error -> error.getMessage(Locale.ROOT));
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(
            List<Path> files, List<Path> sourcePath, List<Path> classPath, Path output) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new LabException(WORDS.text("javac.absent"));
        }
        Files.createDirectories(output);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            List<Path> classes = new ArrayList<>(classPath);
            for (String entry : StringUtils.split(ChildJvm.classPath(), File.pathSeparator)) {
                classes.add(Path.of(entry));
            }
            manager.setLocationFromPaths(StandardLocation.CLASS_PATH, classes);
            manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourcePath);
            manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
            List<String> options = List.of("-proc:none", "-g");
            javac.getTask(null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(files))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private String explain(List<Diagnostic<? extends JavaFileObject>> errors, List<Path> files) throws IOException {
        List<String> paragraphs = new ArrayList<>();
        for (var error : errors.subList(0, Math.min(errors.size(), ERRORS_SHOWN))) {
            paragraphs.add(
                    place(error) + error.getMessage(Locale.ROOT).indent(2).stripTrailing());
        }
        if (errors.size() > ERRORS_SHOWN) {
            paragraphs.add(WORDS.text("javac.more", errors.size() - ERRORS_SHOWN));
        }
        paragraphs.addAll(StrayCharacters.advice(errors));
        paragraphs.addAll(MissingImports.advice(errors, files));
        if (anySays(errors, "unmappable", "\\ufeff")) {
            paragraphs.add(WORDS.text("javac.encoding"));
        }
        if (anySays(errors, "duplicate class", "should be declared in a file named")) {
            paragraphs.add(WORDS.text("javac.copy"));
        }
        return String.join("\n\n", paragraphs);
    }

    private static boolean anySays(List<Diagnostic<? extends JavaFileObject>> errors, String one, String other) {
        return errors.stream()
                .map(error -> error.getMessage(Locale.ROOT))
                .anyMatch(message -> message.contains(one) || message.contains(other));
    }

    private String place(Diagnostic<? extends JavaFileObject> error) throws IOException {
        if (error.getSource() == null || error.getLineNumber() < 1) {
            return "";
        }
        Path file = Path.of(error.getSource().getName());
        return "%s:%s\n  | %s\n"
                .formatted(
                        file.startsWith(course) ? course.relativize(file) : file,
                        error.getLineNumber(),
                        StringUtils.abbreviate(sourceLine(error).strip(), SOURCE_WIDTH));
    }

    static String sourceLine(Diagnostic<? extends JavaFileObject> error) throws IOException {
        return Sources.text(Path.of(error.getSource().getName()))
                .lines()
                .skip(error.getLineNumber() - 1)
                .findFirst()
                .orElse("");
    }
}
