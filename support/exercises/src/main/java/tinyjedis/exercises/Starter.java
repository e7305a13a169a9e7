package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import tinyjedis.lab.LabException;

/** A step's client with the exercise's methods emptied. */
final class Starter {
    private Starter() {}

    /** Writes only files that are missing, and says whether the file with the blanks was one. */
    static boolean create(Exercise exercise, Path course, Path work) throws IOException {
        Path solution = exercise.solution(course);
        Path sources = work.resolve(Exercise.SOURCES);
        boolean isNew = Files.notExists(sources.resolve(exercise.file()));
        if (isNew) {
            writeIfMissing(sources.resolve(exercise.file()), withBlanks(exercise, solution.resolve(exercise.file())));
        }
        for (File client : FileUtils.listFiles(solution.resolve("tinyjedis").toFile(), new String[] {"java"}, false)) {
            writeIfMissing(sources.resolve("tinyjedis").resolve(client.getName()), Files.readString(client.toPath()));
        }
        String pom = IOUtils.resourceToString("/starter-pom.xml", UTF_8);
        writeIfMissing(work.resolve("pom.xml"), pom.replace("STEP", String.valueOf(exercise.step())));
        return isNew;
    }

    private static void writeIfMissing(Path file, String text) throws IOException {
        if (Files.notExists(file)) {
            FileUtils.createParentDirectories(file.toFile());
            Files.writeString(file, text, CREATE_NEW);
        }
    }

    private static String withBlanks(Exercise exercise, Path file) throws IOException {
        List<MethodDeclaration> methods = parse(file).findAll(MethodDeclaration.class);
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        Set<String> notFound = new HashSet<>(exercise.hints().keySet());
        // From the end, so that the line numbers still to be used stay true.
        Collections.reverse(methods);
        for (MethodDeclaration method : methods) {
            String signature = method.getSignature().asString();
            String hint = exercise.hints().get(signature);
            if (hint != null) {
                notFound.remove(signature);
                Range body = range(method.getBody().orElseThrow());
                lines.subList(body.begin.line, body.end.line).clear();
                lines.addAll(body.begin.line, blank(method.getNameAsString(), hint));
            } else if (exercise.giveaways().contains(method.getNameAsString())) {
                int firstLine = range(method.getComment().map(Node.class::cast).orElse(method)).begin.line;
                lines.subList(firstLine - 2, range(method).end.line).clear(); // with the empty line above
            }
        }
        if (!notFound.isEmpty()) {
            throw new LabException(file + " has no " + notFound + ". Undo your changes to it, and run again.");
        }
        return String.join("\n", lines) + "\n";
    }

    private static List<String> blank(String method, String hint) {
        String statement = "throw new UnsupportedOperationException(\"%s is not written yet\");".formatted(method);
        String body = hint.replaceAll("(?m)^", "// ") + "\n" + statement;
        return (body.indent(4) + "}").indent(4).lines().toList();
    }

    private static CompilationUnit parse(Path file) throws IOException {
        var parsed = new JavaParser(new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17)).parse(file);
        if (!parsed.isSuccessful()) {
            throw new LabException(file + " is not valid Java. Undo your changes to it, and run again.");
        }
        return parsed.getResult().orElseThrow();
    }

    private static Range range(Node node) {
        return node.getRange().orElseThrow();
    }
}
