package tinyjedis.lab.threads;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tinyjedis.lab.Bytes;

/** A main class in a JVM of its own, on this one's class path. Its error stream is merged into its output. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessBuilder of(Class<?> main, String argument, String... options) {
        List<String> command = new ArrayList<>(List.of(options));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(main.getName(), argument));
        ProcessBuilder child = new ProcessBuilder(command).redirectErrorStream(true);
        child.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return child;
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
