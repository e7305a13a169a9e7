package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;

/** The reader's my-work/stepN. It is written once, when it is made, and only read from then on. */
record Folder(Step step) {
    /** The pom.xml of a folder from the course's first release, whose exercises were blanks to fill, says this. */
    private static final String OLDER_MARK = "Lets an IDE open this folder.";

    Path path() {
        return step.course().resolve("my-work").resolve("step" + step.number());
    }

    Path sources() {
        return path().resolve(Step.SOURCES);
    }

    boolean exists() {
        return Files.exists(path());
    }

    boolean isOlder() throws IOException {
        Path pom = path().resolve("pom.xml");
        return Files.exists(pom) && Files.readString(pom, ISO_8859_1).contains(OLDER_MARK);
    }

    /** Starts from the reader's previous step if that is solved, and else from the course's. */
    void create(boolean fromOwnWork) throws IOException {
        // Made aside and then renamed, so that an interruption leaves no half of a folder.
        Path draft = path().resolveSibling(".draft-" + ProcessHandle.current().pid());
        Path client = Files.createDirectories(draft.resolve(Step.SOURCES).resolve("tinyjedis"));
        try {
            if (fromOwnWork) {
                Path previous = new Folder(step.other(step.number() - 1)).path();
                FileUtils.copyDirectory(
                        previous.resolve("src").toFile(), draft.resolve("src").toFile());
            } else if (step.number() > 1) {
                FileUtils.copyDirectory(
                        step.other(step.number() - 1).solution().toFile(), client.toFile(), File::isFile);
            }
            for (String file : step.given()) {
                write(client.resolve(file), Files.readString(step.solution().resolve(file)));
            }
            for (String file : step.toWrite()) {
                write(client.resolve(file), Starter.of(step, file));
            }
            String pom = IOUtils.resourceToString("/starter-pom.xml", UTF_8);
            write(draft.resolve("pom.xml"), pom.replace("STEP", String.valueOf(step.number())));
            Files.move(draft, path());
        } finally {
            FileUtils.deleteQuietly(draft.toFile());
        }
    }

    private static void write(Path file, String text) throws IOException {
        PathUtils.createParentDirectories(file);
        Files.deleteIfExists(file); // a copy of the reader's may be read-only
        Files.writeString(file, text);
    }

    /** Changes whenever the reader's code does, or a test that judges it. */
    String fingerprint() {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            List<File> files = new ArrayList<>(Javac.javaFiles(sources()));
            step.stepsToCheck().forEach(checked -> files.addAll(Javac.javaFiles(checked.tests())));
            for (File file : files) {
                digest.update(file.getPath().getBytes(UTF_8));
                digest.update(Files.readAllBytes(file.toPath()));
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | UncheckedIOException | NoSuchAlgorithmException e) {
            return e.toString(); // an editor may be in the middle of a save
        }
    }

    @Override
    public String toString() {
        return step.shown(path());
    }
}
