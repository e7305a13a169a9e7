package tinyjedis.lab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.threads.ChildJvm;

/** Machines that are set up otherwise than ours, played by stand-ins. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the stand-ins are shell scripts")
class OtherMachinesTest {
    @TempDir
    private Path programs;

    public static void main(String[] args) {
        try (Redis redis = ThrowawayRedis.start()) {
            System.out.println(redis.describe());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5.0.14.1", "6.2.17"})
    void anOldRedisIsPassedOverWithItsVersion(String version) throws IOException {
        install("redis-server", version);
        assertThatThrownBy(() -> InstalledProgram.find("redis-server", programs.toString(), false))
                .hasMessage("it is version " + version + ", and only 7 or later is taken from PATH");
    }

    @Test
    void onWindowsTheProgramEndsInExe() throws IOException {
        Path exe = install("redis-server.exe", "10.0.0");
        assertThat(InstalledProgram.find("redis-server", "nowhere:\"" + programs + "\"", true))
                .isEqualTo(exe.toString());
        assertThatThrownBy(() -> InstalledProgram.find("redis-server", programs.toString(), false))
                .isInstanceOf(FileNotFoundException.class);
    }

    @Test
    void anOldRedisAndARemoteDockerArePassedOverEachWithItsReason() throws IOException {
        install("redis-server", "6.2.17");
        ProcessBuilder demo = ChildJvm.of(getClass(), "", "-Dlang=en");
        demo.environment().put("PATH", programs.toString());
        demo.environment().put("DOCKER_HOST", "tcp://127.0.0.2:2375");

        assertThat(ChildJvm.outputOf(demo).replaceAll("\\s+", " "))
                .containsSubsequence("Skipped", "version 6.2.17", "Skipped", "another machine", "(bundled: ")
                .doesNotContain("valkey-server");
    }

    @Test
    void aServerThatStartsWhereWeCannotReachItGivesWayToTheNext() {
        Server elsewhere = new Server() {
            @Override
            public String source() {
                return "docker";
            }

            @Override
            public String detail() {
                return "behind a tunnel";
            }

            @Override
            public void start(int port, List<String> options) {}

            @Override
            public void stop() {}
        };
        try (Redis redis = ThrowawayRedis.start(List.of(elsewhere, ServerProcess.bundled()), List.of(), "")) {
            assertThat(redis.describe()).contains("bundled");
        }
    }

    private Path install(String name, String version) throws IOException {
        Path script =
                Files.writeString(programs.resolve(name), "#!/bin/sh\necho 'Redis server v=" + version + " sha=0'\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }
}
