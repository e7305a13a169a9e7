package tinyjedis.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/** A client's sources. They all use the same class names, so each is compiled and run apart from the others. */
enum Folder {
    STEP4("step4-multithread-bug", "LockedClient.java"),
    STEP5("step5-blocking-pool", "SimplePool.java"),
    MY4("my-work/step4", ""),
    MY5("my-work/step5", "");

    private final String name;

    /** The one file that is needed from a step's demo package. All of the reader's files are. */
    private final String demoFile;

    Folder(String name, String demoFile) {
        this.name = name;
        this.demoFile = demoFile;
    }

    boolean isTheReaders() {
        return name.startsWith("my-work");
    }

    boolean existsIn(Path course) {
        return Files.isDirectory(sourcesIn(course));
    }

    /** The text of each file to compile, as it is now. */
    Map<Path, String> read(Path course) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        for (File file : FileUtils.listFiles(sourcesIn(course).toFile(), new String[] {"java"}, true)) {
            boolean isScene = !isTheReaders()
                    && file.getParentFile().getName().equals("demo")
                    && !file.getName().equals(demoFile);
            boolean isAnEditorsOwn = file.getName().startsWith(".");
            if (!isScene && !isAnEditorsOwn) {
                files.put(file.toPath(), text(file.toPath()));
            }
        }
        for (Share share : Share.values()) {
            if (share.folder == this) {
                Path wiring = course.resolve("support/playground/src/main/wiring/" + share.wiring + ".java");
                files.put(wiring, text(wiring));
            }
        }
        return files;
    }

    /** Unlike Files.readString it takes any bytes, and leaves the complaint to the compiler. */
    static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }

    private Path sourcesIn(Path course) {
        return course.resolve(name).resolve("src/main/java");
    }

    @Override
    public String toString() {
        return name;
    }
}
