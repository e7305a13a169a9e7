package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/** Compiles the reader's code with the step's exercise test. */
final class Build {
    private Build() {}

    /** Returns the compiler's errors. */
    static List<String> compile(Exercise exercise, Path course, Path work, Path classes) throws IOException {
        List<File> files = new ArrayList<>(
                FileUtils.listFiles(work.resolve(Exercise.SOURCES).toFile(), new String[] {"java"}, true));
        files.add(exercise.testFile(course).toFile());
        // The source path supplies the demo classes that a test needs. The reader's files take precedence.
        List<String> options = List.of(
                "-proc:none",
                "-d",
                classes.toString(),
                "-sourcepath",
                exercise.solution(course).toString());
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            javac.getTask(null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromFiles(files))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(Object::toString)
                .toList();
    }
}
