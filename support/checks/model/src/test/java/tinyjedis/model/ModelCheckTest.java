package tinyjedis.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tinyjedis.lab.threads.ChildJvm;

/** Each scenario runs in a JVM of its own: once on a pool, and once on a copy with a planted bug. */
@Execution(ExecutionMode.CONCURRENT)
class ModelCheckTest {
    private static final String LIBRARY = "bonus/library";
    private static final String STEP_5 = "step5-blocking-pool";

    private static final String CLASS_PATH = System.getProperty("java.class.path");

    record Bug(String module, Scenario scenario, String file, String right, String wrong, String finding) {}

    static Stream<Bug> bugs() {
        return Stream.of(
                new Bug(
                        LIBRARY,
                        Scenario.TWO_CLOSES_OF_ONE_CLIENT,
                        "Loan",
                        "if (ended.getAndSet(true)) {",
                        "boolean was = ended.get(); ended.set(true); if (was) {",
                        "a slot was gained"),
                new Bug(
                        LIBRARY,
                        Scenario.A_CLOSE_AGAINST_A_COMMAND,
                        "Loan",
                        "unanswered.incrementAndGet();\n        if (ended.get()) {",
                        "if (ended.get() | unanswered.incrementAndGet() < 0) {",
                        "a connection has two owners"),
                new Bug(
                        LIBRARY,
                        Scenario.TWO_BORROWERS,
                        "FairDeque",
                        "Slot slot = mayGoFirst ? pollFirst(0, NANOSECONDS) : null;",
                        "Slot slot = peek(); poll();",
                        "a slot was"),
                new Bug(
                        LIBRARY,
                        Scenario.CLOSING_THE_POOL_AGAINST_A_BORROW_AND_ITS_RETURN,
                        "RedisClientPool",
                        "if (closed) {\n            close();",
                        "if (closed && !reusable) { close();",
                        "a connection outlived its pool"),
                new Bug(
                        LIBRARY,
                        Scenario.A_CONNECTOR_THAT_FAILS,
                        "RedisClientPool",
                        "takeBack(slot, false);",
                        "if (slot instanceof PooledConnection) takeBack(slot, false);",
                        "a slot was lost"),
                new Bug(
                        STEP_5,
                        Scenario.A_CLOSE_AGAINST_A_COMMAND,
                        "Client",
                        "unanswered.incrementAndGet();\n        if (closed.get()) {",
                        "if (closed.get() | unanswered.incrementAndGet() < 0) {",
                        "a connection has two owners"),
                new Bug(
                        STEP_5,
                        Scenario.TWO_CLOSES_OF_ONE_CLIENT,
                        "Client",
                        "if (closed.getAndSet(true)) {",
                        "boolean was = closed.get(); closed.set(true); if (was) {",
                        "a slot was gained"),
                new Bug(
                        STEP_5,
                        Scenario.TWO_BORROWERS,
                        "RedisClientPool",
                        "Slot slot = slots.poll(maxWait.toMillis(), MILLISECONDS);",
                        "Slot slot = slots.peek(); slots.poll(0, MILLISECONDS);",
                        "a slot was"),
                new Bug(
                        STEP_5,
                        Scenario.CLOSING_THE_POOL_AGAINST_A_BORROW_AND_ITS_RETURN,
                        "RedisClientPool",
                        "putBack(connection.isOpen() ? new Slot(connection) : EMPTY);",
                        "if (closed) connection.close(); else slots.add(new Slot(connection));",
                        "a connection outlived its pool"),
                new Bug(
                        STEP_5,
                        Scenario.A_CONNECTOR_THAT_FAILS,
                        "RedisClientPool",
                        "putBack(slot); //",
                        "//",
                        "a slot was lost"));
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void thePoolKeepsItsInvariants(Bug bug, @TempDir Path folder) throws IOException {
        copyClient(bug.module(), folder);

        assertThat(check(bug.scenario(), folder)).contains("no failure in " + Scenario.SCHEDULES);
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aPlantedBugIsFound(Bug bug, @TempDir Path folder) throws IOException {
        copyClient(bug.module(), folder);
        Path file = folder.resolve(bug.file() + ".java");
        String source = Files.readString(file);
        assertThat(source).containsOnlyOnce(bug.right());
        Files.writeString(file, source.replace(bug.right(), bug.wrong()));

        assertThat(check(bug.scenario(), folder)).contains("AssertionError: " + bug.finding());
    }

    private static void copyClient(String module, Path folder) throws IOException {
        Path client = Path.of("../../..", module, "src/main/java/tinyjedis");
        FileUtils.copyDirectory(client.toFile(), folder.toFile(), File::isFile);
    }

    /** Compiles the client in that folder. Its classes come first on the class path, so they hide the library's. */
    private static String check(Scenario scenario, Path folder) throws IOException {
        List<String> options = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
        FileUtils.listFiles(folder.toFile(), null, false).forEach(file -> options.add(file.getPath()));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(String[]::new)))
                .isZero();
        String classPath = folder + File.pathSeparator + CLASS_PATH;
        return ChildJvm.outputOf(Scenario.class, scenario.name(), "-XX:TieredStopAtLevel=1", "-cp", classPath);
    }
}
