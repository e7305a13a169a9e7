package tinyjedis.lab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.RegexFileFilter;

/** The Java files of a folder, without those that editors and IDEs leave there. */
public final class Sources {
    private static final RegexFileFilter FILES = new RegexFileFilter("(?!\\.|module-info\\.).*\\.java");
    private static final RegexFileFilter FOLDERS = new RegexFileFilter("(?!\\.).*");

    private Sources() {}

    /** Sorted. Empty if there is no such folder. */
    public static List<Path> in(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        return FileUtils.listFiles(folder.toFile(), FILES, FOLDERS).stream()
                .map(File::toPath)
                .sorted()
                .toList();
    }

    /** Unlike Files.readString it accepts any bytes, and leaves the complaint to the compiler. */
    public static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
