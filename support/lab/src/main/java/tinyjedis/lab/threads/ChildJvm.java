package tinyjedis.lab.threads;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tinyjedis.lab.Bytes;

/** A main class in a JVM of its own, on this one's class path. Its error stream is merged into its output. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessBuilder of(Class<?> main, String argument, String... options) throws IOException {
        // In a file, because JDK 17 spoils an argument that the default charset cannot spell, such as a Chinese path.
        Path classPath = Files.createTempFile("tinyjedis-", ".args");
        classPath.toFile().deleteOnExit();
        String quoted = '"' + System.getProperty("java.class.path").replace("\\", "\\\\") + '"';
        Files.writeString(classPath, "-cp " + quoted, Charset.forName(System.getProperty("sun.jnu.encoding")));

        List<String> command = new ArrayList<>();
        command.addAll(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "@" + classPath));
        command.addAll(List.of(options));
        command.addAll(List.of(main.getName(), argument));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    public static String outputOf(Class<?> main, String argument, String... options) throws IOException {
        return outputOf(of(main, argument, options));
    }

    /** Runs any program to its end. */
    public static String outputOf(ProcessBuilder program) throws IOException {
        Process child = program.start();
        try {
            return Bytes.text(
                    Background.start(child.getInputStream()::readAllBytes).result());
        } finally {
            child.destroyForcibly();
        }
    }
}
