package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.ast.CompilationUnit;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.lab.LabException;
import tinyjedis.lab.harness.Sources;

/** What one step asks of the reader. Its words are in a resource such as step3.properties, and its stages in its tests. */
record Step(Path course, String name, Properties words) {
    /** What follows "my" in -Dstep, in the order of the course. */
    static final List<String> NAMES = List.of("1", "2", "3", "4", "5", "bonus");

    static final String SOURCES = "src/main/java";

    static Step named(String name, Path course) {
        Step step = new Step(course, name, new Properties());
        try {
            step.words.load(new StringReader(IOUtils.resourceToString("/" + step.folderName() + ".properties", UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return step;
    }

    /** The steps that "-Dstep=my" goes through. */
    static List<Step> numbered(Path course) {
        return NAMES.stream()
                .map(name -> named(name, course))
                .filter(Step::isNumbered)
                .toList();
    }

    boolean isNumbered() {
        return StringUtils.isNumeric(name);
    }

    String folderName() {
        return isNumbered() ? "step" + name : name;
    }

    String command() {
        return "mvn -q -Dstep=my" + name;
    }

    Optional<Step> previous() {
        return at(NAMES.indexOf(name) - 1);
    }

    Optional<Step> next() {
        return at(NAMES.indexOf(name) + 1);
    }

    private Optional<Step> at(int index) {
        return index < 0 || index >= NAMES.size() ? Optional.empty() : Optional.of(named(NAMES.get(index), course));
    }

    String text(String key) {
        return words.getProperty(key, "");
    }

    int stages() {
        return (int) words.stringPropertyNames().stream()
                .filter(key -> key.endsWith(".title"))
                .count();
    }

    /** Files that are copied whole, named from the package folder. */
    List<String> given() {
        return list("given");
    }

    /** Files that start as signatures. */
    List<String> toWrite() {
        return list("write");
    }

    /** The contracts in a class, by the signatures that they describe. */
    Map<String, String> contracts(String className) {
        Map<String, String> contracts = new HashMap<>();
        words.stringPropertyNames().stream()
                .filter(key -> key.startsWith(className + "."))
                .forEach(key -> contracts.put(key.substring(className.length() + 1), text(key)));
        return contracts;
    }

    /** This step, and then the earlier ones whose code it carries on. */
    List<Step> stepsToCheck() {
        return Stream.concat(Stream.of(this), list("recheck").stream().map(earlier -> named(earlier, course)))
                .toList();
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

    Path lesson() {
        return module().resolve("README.md");
    }

    List<Path> stageTestFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path file : Sources.in(tests())) {
            if (Sources.text(file).contains("@Stage(")) {
                files.add(file);
            }
        }
        if (files.isEmpty()) {
            throw new LabException("The stage tests are missing from " + shown(tests()) + ".");
        }
        return files;
    }

    /** One of the course's own files. */
    CompilationUnit parse(Path file) throws IOException {
        var parsed = new JavaParser(new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17)).parse(file);
        if (!parsed.isSuccessful()) {
            throw edited(file, "is not valid Java");
        }
        return parsed.getResult().orElseThrow();
    }

    LabException edited(Path file, String fault) {
        return new LabException(shown(file) + " " + fault + ". Undo your changes to it, and run again.");
    }

    /** As the reader would type it in the course's root folder. */
    String shown(Path file) {
        return (file.startsWith(course) ? course.relativize(file) : file).toString();
    }

    private List<String> list(String key) {
        return List.of(StringUtils.split(text(key)));
    }

    /** As it is called in a sentence. */
    @Override
    public String toString() {
        return isNumbered() ? "step " + name : "the " + name;
    }
}
