package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import tinyjedis.lab.LabException;

/** Compiles UTF-8 sources against this JVM's class path. */
public final class Javac {
    /** The message is in English in any locale. The line counts from 1, and is 0 if the error has no place. */
    public record Problem(Path file, int line, String message) {
        @Override
        public String toString() {
            return file.getFileName() + ":" + line + ": " + message;
        }
    }

    private Javac() {}

    /** Each of {@code sources} is a Java file or a folder of them. Returns the errors, which are none on success. */
    public static List<Problem> compile(List<Path> sources, Path classes) throws IOException {
        return compile(sources, List.of(), List.of(), classes);
    }

    /** Any other source that is needed is looked up in {@code sourcePath}. */
    static List<Problem> compile(List<Path> sources, List<Path> sourcePath, List<Path> uses, Path classes)
            throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new LabException("This Java has no compiler. Point JAVA_HOME at a JDK, not a JRE.");
        }
        Files.createDirectories(classes);
        List<File> files = new ArrayList<>();
        for (Path source : sources) {
            files.addAll(javaFiles(source));
        }
        if (files.isEmpty()) {
            return List.of();
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            List<Path> classPath = new ArrayList<>(uses);
            manager.getLocationAsPaths(StandardLocation.CLASS_PATH).forEach(classPath::add);
            manager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourcePath);
            manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
            List<String> options = List.of("-proc:none", "-g");
            javac.getTask(null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromFiles(files))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(Javac::problem)
                .toList();
    }

    static List<File> javaFiles(Path source) {
        if (!Files.isDirectory(source)) {
            return Files.exists(source) ? List.of(source.toFile()) : List.of();
        }
        return FileUtils.listFiles(source.toFile(), new String[] {"java"}, true).stream()
                .filter(file -> !file.getName().startsWith(".")) // an editor's lock or backup
                .sorted()
                .toList();
    }

    private static Problem problem(Diagnostic<? extends JavaFileObject> diagnostic) {
        JavaFileObject source = diagnostic.getSource();
        return new Problem(
                Path.of(source == null ? "javac" : source.getName()),
                (int) Math.max(0, diagnostic.getLineNumber()),
                diagnostic.getMessage(Locale.ROOT));
    }
}
