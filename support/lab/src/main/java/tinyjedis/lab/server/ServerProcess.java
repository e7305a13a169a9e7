package tinyjedis.lab.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.threads.Wait;

/** Redis as a child process, in a temporary folder of its own. */
final class ServerProcess implements Server {
    /** Waits for its input to end, as it does when this JVM is killed outright, and then cleans up in our place. */
    private static final String WATCHER = "read _; read server < \"$2/pid\"; kill -9 \"$1\" $server; rm -rf \"$2\"";

    /** Null for the bundled binary. */
    private final @Nullable String programOnPath;

    private @Nullable Path folder;
    private final List<Process> processes = new ArrayList<>();

    private ServerProcess(@Nullable String programOnPath) {
        this.programOnPath = programOnPath;
    }

    static Server installed(String program) {
        return new ServerProcess(program);
    }

    static Server bundled() {
        return new ServerProcess(null);
    }

    @Override
    public String source() {
        return programOnPath == null ? "bundled" : "installed";
    }

    @Override
    public String detail() {
        return programOnPath == null ? "comes with the course" : programOnPath + " on PATH";
    }

    @Override
    public void start(int port, List<String> options) throws IOException {
        folder = Files.createTempDirectory("tinyjedis-");
        Path log = folder.resolve("log");
        List<String> command = new ArrayList<>();
        command.add(
                programOnPath == null
                        ? unpackBundled(folder)
                        : InstalledProgram.find(
                                programOnPath, System.getenv().getOrDefault("PATH", ""), SystemUtils.IS_OS_WINDOWS));
        command.addAll(List.of("--bind", Endpoint.LOOPBACK, "--port", String.valueOf(port), "--pidfile", "pid"));
        command.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Redis refuses to start under a locale that is not installed.
        builder.environment().put("LC_ALL", "C");
        Process started = builder.start();
        processes.add(started);
        if (!SystemUtils.IS_OS_WINDOWS) {
            processes.add(
                    0,
                    new ProcessBuilder("/bin/sh", "-c", WATCHER, "watcher", "" + started.pid(), folder.toString())
                            .start());
        }

        Wait.until(
                "the server to start",
                () -> !started.isAlive() || Files.readString(log, ISO_8859_1).contains(READY));
        if (!started.isAlive()) {
            List<String> lines = Files.readAllLines(log, ISO_8859_1);
            throw new IOException("it exited with code " + started.exitValue()
                    + (lines.isEmpty() ? "" : ": " + lines.get(lines.size() - 1)));
        }
    }

    private static String unpackBundled(Path folder) throws IOException {
        String system = SystemUtils.IS_OS_MAC ? "darwin" : SystemUtils.IS_OS_LINUX ? "linux" : "other";
        String processor = SystemUtils.OS_ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64");
        Path binary = folder.resolve("redis-server");
        try (InputStream packed =
                ServerProcess.class.getResourceAsStream("/redis-server-7.0.15-" + system + "-" + processor)) {
            if (packed == null) {
                throw new FileNotFoundException("there is none for " + SystemUtils.OS_NAME + " on " + processor);
            }
            Files.copy(packed, binary);
        }
        binary.toFile().setExecutable(true);
        return binary.toString();
    }

    @Override
    public void stop() {
        for (Process process : processes) {
            // The program on PATH may be a script around the real server. There is nothing to save.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            // By its handle: Process.destroyForcibly also ends the input, which would set the watcher off.
            process.toHandle().destroyForcibly();
            process.onExit().orTimeout(Wait.DEADLINE.toSeconds(), SECONDS).join();
        }
        processes.clear();
        if (folder != null) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
