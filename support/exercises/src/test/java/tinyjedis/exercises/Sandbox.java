package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;

/** A copy of the course, in a folder with an awkward name, for a reader to work in. */
final class Sandbox {
    private static final Path RESOURCES = Path.of("src/test/resources");

    record Run(int exitCode, String printed) {
        /** With line breaks and columns evened out. */
        String words() {
            return StringUtils.normalizeSpace(printed);
        }
    }

    private final Path course;

    Sandbox(Path temporary) throws IOException {
        boolean canBeChinese = System.getProperty("sun.jnu.encoding").equals("UTF-8");
        course = temporary.resolve(canBeChinese ? "my 课程" : "my course");
        for (int number = 1; number <= Step.LAST; number++) {
            Path sources = new Step(Path.of("../.."), number).module().resolve("src");
            FileUtils.copyDirectory(
                    sources.toFile(), step(number).module().resolve("src").toFile());
        }
    }

    Step step(int number) {
        return new Step(course, number);
    }

    Folder folder(int number) {
        return new Folder(step(number));
    }

    Path client(int number) {
        return folder(number).sources().resolve("tinyjedis");
    }

    /** Saves the plain client's files for this step, as a reader would. */
    void writePlain(int number) throws IOException {
        FileUtils.copyDirectory(
                RESOURCES.resolve("plain/step" + number).toFile(),
                client(number).toFile());
    }

    void solveUpTo(int last) throws IOException {
        for (int number = 1; number <= last; number++) {
            folder(number).create(number > 1);
            writePlain(number);
        }
    }

    /** The archive holds my-work as the first release made it, under "starters", and its answers. */
    void unpackReleased(String which, int number) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(RESOURCES.resolve("released-my-work.zip"));
                Stream<Path> files = Files.walk(zip.getPath(which, "step" + number))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder(number)
                        .path()
                        .resolve(file.subpath(2, file.getNameCount()).toString());
                PathUtils.createParentDirectories(copy);
                Files.write(copy, Files.readAllBytes(file));
            }
        }
    }

    Map<String, String> contentsOf(int number) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (File file : FileUtils.listFiles(folder(number).path().toFile(), null, true)) {
            contents.put(file.getPath(), file.lastModified() + Files.readString(file.toPath(), ISO_8859_1));
        }
        return contents;
    }

    /** On a Chinese system, as far as Java's own messages go. */
    Process start(String... options) throws IOException {
        ProcessBuilder java =
                ExamRoom.java(List.of("-Duser.language=zh", "-Duser.country=CN"), List.of(), Main.class.getName());
        java.command().add("course=" + course);
        java.command().addAll(List.of(options));
        return java.redirectErrorStream(true)
                .redirectOutput(course.resolve("report").toFile())
                .start();
    }

    String printed() throws IOException {
        return Files.readString(course.resolve("report"), ISO_8859_1);
    }

    Run run(String... options) throws IOException, InterruptedException {
        Process process = start(options);
        try {
            assertThat(process.waitFor(55, SECONDS)).as("ended in time").isTrue();
            assertThat(printed().lines()).allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(80));
            return new Run(process.exitValue(), printed());
        } finally {
            process.destroy();
        }
    }
}
