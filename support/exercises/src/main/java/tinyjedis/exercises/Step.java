package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.lab.LabException;

/** What one step asks of the reader. Its words are in the resource stepN.properties, and its stages in its tests. */
final class Step {
    static final int LAST = 5;
    static final String SOURCES = "src/main/java";

    private final Path course;
    private final int number;
    private final Properties text = new Properties();

    Step(Path course, int number) {
        this.course = course;
        this.number = number;
        try {
            text.load(new StringReader(IOUtils.resourceToString("/step" + number + ".properties", UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int number() {
        return number;
    }

    Step other(int otherNumber) {
        return new Step(course, otherNumber);
    }

    String text(String key) {
        return text.getProperty(key, "");
    }

    int stages() {
        return (int) text.stringPropertyNames().stream()
                .filter(key -> key.endsWith(".title"))
                .count();
    }

    /** Files that are copied whole, named from the package folder. */
    List<String> given() {
        return words("given");
    }

    /** Files that start as signatures. */
    List<String> toWrite() {
        return words("write");
    }

    /** The one-line contracts in a class, by the signatures that they describe. */
    Map<String, String> contracts(String className) {
        Map<String, String> contracts = new HashMap<>();
        text.stringPropertyNames().stream()
                .filter(key -> key.startsWith(className + "."))
                .forEach(key -> contracts.put(key.substring(className.length() + 1), text(key)));
        return contracts;
    }

    /** This step, and then the earlier ones whose code it carries on. */
    List<Step> stepsToCheck() {
        return Stream.concat(
                        Stream.of(this),
                        words("recheck").stream().map(Integer::parseInt).map(this::other))
                .toList();
    }

    Path course() {
        return course;
    }

    Path module() {
        return course.resolve(text("module"));
    }

    /** The package folder of the course's own client. */
    Path solution() {
        return module().resolve(SOURCES).resolve("tinyjedis");
    }

    Path tests() {
        return module().resolve("src/test/java");
    }

    List<Path> stageTests() throws IOException {
        List<Path> files = new ArrayList<>();
        for (File file : Javac.javaFiles(tests())) {
            if (Files.readString(file.toPath(), ISO_8859_1).contains("@Stage(")) {
                files.add(file.toPath());
            }
        }
        if (files.isEmpty()) {
            throw new LabException("The stage tests are missing from " + shown(tests()) + ".");
        }
        return files;
    }

    /** As the reader would type it in the course's root folder. */
    String shown(Path file) {
        return (file.startsWith(course) ? course.relativize(file) : file).toString();
    }

    private List<String> words(String key) {
        return List.of(StringUtils.split(text(key)));
    }
}
