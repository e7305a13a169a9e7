package tinyjedis.lab.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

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
    /** Null for the bundled binary. */
    private final @Nullable String programOnPath;

    private @Nullable Path folder;
    private @Nullable Process process;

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
        return programOnPath == null ? "the binary that comes with the course" : programOnPath + " on PATH";
    }

    @Override
    public void start(int port, List<String> options) throws IOException {
        folder = Files.createTempDirectory("tinyjedis-");
        Path log = folder.resolve("log");
        List<String> command = new ArrayList<>();
        command.add(programOnPath == null ? unpackBundled(folder) : programOnPath);
        command.addAll(
                List.of("--bind", Endpoint.LOOPBACK, "--port", String.valueOf(port), "--dir", folder.toString()));
        command.addAll(options);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // Redis refuses to start under a locale that is not installed.
        builder.environment().put("LC_ALL", "C");
        Process started = builder.start();
        process = started;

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
                throw new IOException("there is none for " + SystemUtils.OS_NAME + " on " + processor);
            }
            Files.copy(packed, binary);
        }
        binary.toFile().setExecutable(true);
        return binary.toString();
    }

    @Override
    public void stop() {
        if (process != null) {
            // The program on PATH may be a script around the real server. There is nothing to save.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly()
                    .onExit()
                    .orTimeout(Wait.DEADLINE.toSeconds(), SECONDS)
                    .join();
        }
        if (folder != null) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
