package tinyjedis.playground;

import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.playground.Position.Frame;
import tinyjedis.playground.Position.Message;
import tinyjedis.playground.Position.Player;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.Verdict;

class BackstageTest {
    private static final String SOURCES = "/src/main/java";

    private static final JsonDeserializer<Object> CONSTANT =
            (json, type, context) -> Stream.of(((Class<?>) type).getEnumConstants())
                    .filter(constant -> Json.id((Enum<?>) constant).equals(json.getAsString()))
                    .findFirst()
                    .orElseThrow();
    private static final Gson READER =
            new GsonBuilder().registerTypeHierarchyAdapter(Enum.class, CONSTANT).create();

    private static Path course;
    private static Backstage backstage;

    @BeforeAll
    static void copyTheCourse(@TempDir Path folder) throws IOException {
        course = folder.resolve("the course");
        for (String part : List.of(Folder.STEP4 + SOURCES, Folder.STEP5 + SOURCES, "support/playground/src/main")) {
            FileUtils.copyDirectory(
                    Path.of("../..", part).toFile(), course.resolve(part).toFile());
        }
        FileUtils.copyDirectory(
                course.resolve(Folder.STEP4 + SOURCES).toFile(),
                course.resolve(Folder.MY4 + SOURCES).toFile(),
                file -> !file.getName().equals("demo"));
        backstage = new Backstage(course, ThrowawayRedis.forTest());
    }

    @AfterAll
    static void close() {
        backstage.close();
    }

    @Test
    void repliesWaitInTheOrderOfTheWritesAndGoToWhoeverReads() throws Exception {
        assertThat(position("threads=3&moves=213").connections().get(0).replies())
                .containsExactly(
                        new Message(2, "plum", "$4\\r\\nplum\\r\\n"),
                        new Message(1, "kiwi", "$4\\r\\nkiwi\\r\\n"),
                        new Message(3, "lime", "$4\\r\\nlime\\r\\n"));

        Position swapped = position("moves=1221");
        assertThat(swapped.players()).map(player -> player.calls().get(0).got()).containsExactly("plum", "kiwi");
        assertThat(swapped.players()).allMatch(Player::isWrong);
        assertThat(swapped.verdict()).isEqualTo(Verdict.WRONG);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            share=client&moves=1221                | mvn -q -Dstep=4 -Dschedule="W1 W2 R2 R1"
            share=pool&moves=2121                  | mvn -q -Dstep=5 -Dschedule="W2 W1 R2 R1"
            share=client&moves=122                 | ''
            share=pool&size=1&moves=1122           | ''
            share=client&task=incr&moves=1122      | ''
            """)
    void aCommandIsOfferedOnlyWhereItReplaysThePosition(String query, String command) throws Exception {
        assertThat(position(query).command()).isEqualTo(command);
    }

    @Test
    void aWaiterStandsAtTheLockAndItsHolderInTheWrite() throws Exception {
        assertThat(innermostLine("share=lock&moves=12", 1)).contains("write(");
        assertThat(position("share=lock&moves=12").players().get(1).stack())
                .filteredOn(Frame::isAtMonitor)
                .map(Frame::type)
                .containsExactly("LockedClient");
    }

    @ParameterizedTest
    @ValueSource(strings = {"article", "pool"})
    void aReturnedConnectionGoesToTheFirstInLine100TimesIn100(String pool) throws Exception {
        for (int i = 0; i < 100; i++) {
            Position position = position("share=" + pool + "&size=2&threads=4&moves=12432");

            assertThat(position.players())
                    .map(Player::state)
                    .containsExactly(State.READ, State.DONE, State.WAITS, State.WRITE);
            assertThat(position.players()).map(Player::connection).containsExactly(1, 0, 0, 2);
            assertThat(position.waiting()).containsExactly(3);
        }
    }

    @Test
    void theQueueIsShownInTheOrderInWhichThePoolLends() throws Exception {
        assertThat(position("share=article&size=3&moves=1221").queue()).containsExactly(3, 2, 1);
        assertThat(position("share=pool&size=3&moves=1212").queue()).containsExactly(2, 1, 0);
        assertThat(position("share=pool&size=3&moves=1").queue()).containsExactly(0, 0);
    }

    @Test
    void aConnectionThatAPoolLosesIsNotShownInItsQueue() throws Exception {
        Path file = course.resolve(Folder.STEP5 + SOURCES + "/tinyjedis/demo/SimplePool.java");
        String original = Files.readString(file);
        try {
            Files.writeString(file, original.replaceFirst("void returnClient\\(.*\\{", "$0 if (true) return;"));

            assertThat(position("share=article&moves=11").queue()).containsExactly(2);
        } finally {
            Files.writeString(file, original);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "share=pool&task=getset&moves=12121212, 1, WRONG",
        "share=pool&size=1&task=getset&moves=11221122, 1, WRONG",
        "share=lock&task=getset&moves=11221122, 1, WRONG",
        "share=pool&task=getset&moves=11112222, 2, RIGHT",
        "share=pool&task=incr&moves=1221, 2, RIGHT"
    })
    void onlyIncrKeepsEveryUpdate(String query, String counter, Verdict verdict) throws Exception {
        Position position = position(query);

        assertThat(position.redis()).containsEntry("counter", counter);
        assertThat(position.verdict()).isEqualTo(verdict);
    }

    /** The same counts as in the EveryScheduleTest of steps 4 and 5. */
    @ParameterizedTest
    @CsvSource({
        "share=client&threads=2, 4, 2, 0",
        "share=client&threads=3, 30, 60, 0",
        "share=client&threads=4, 336, 2184, 0",
        "share=lock&threads=4, 24, 0, 2496",
        "share=article&threads=3, 54, 0, 36",
        "share=pool&size=3&threads=3, 90, 0, 0",
        "share=pool&threads=3, 54, 0, 36",
        "share=pool&task=getset, 10, 60, 0"
    })
    void theMapAgreesWithTheStepsTests(String query, int right, int wrong, int impossible) throws Exception {
        assertThat(map(query)).containsExactly(right, wrong, impossible);
    }

    @Test
    void whatCannotBePlayedIsRefusedWithItsReason() throws Exception {
        assertThat(trouble(backstage.map("task=getset&threads=3"))).contains("Too many schedules");
        assertThat(trouble(backstage.position("moves=111"))).contains("Move 3 belongs to thread 1, which has finished");
        assertThat(backstage.shares()).contains(Share.MY4).doesNotContain(Share.MY5);
        assertThatThrownBy(() -> backstage.position("share=my5")).hasMessageContaining("no my-work/step5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lock.lock(); try { return client.get(key); } finally { lock.unlock(); }",
                "while (!busy.compareAndSet(false, true)) {} try { return client.get(key); } finally { busy.set(false); }",
                "while (!busy.compareAndSet(false, true)) Thread.sleep(5); try { return client.get(key); } finally { busy.set(false); }",
                "synchronized (this) { while (busy.getAndSet(true)) wait(); } try { return client.get(key); } finally { synchronized (this) { busy.set(false); notifyAll(); } }",
                "return worker.submit(() -> client.get(key)).get();"
            })
    void anyKindOfLockIsSeenToHoldUpAndToHandOver(String get) throws Exception {
        writeMyLock(get);

        assertThat(position("share=my4&moves=12").waiting()).containsExactly(2);
        assertThat(position("share=my4&moves=121").players())
                .map(Player::state)
                .containsExactly(State.DONE, State.WRITE);
        assertThat(map("share=my4")).containsExactly(2, 0, 4);
    }

    @Test
    void anExceptionIsShownWithItsLine() throws Exception {
        writeMyLock("throw new IllegalStateException(\"<b>not yet</b>\");");

        assertThat(position("share=my4&moves=1122").players().get(0).error())
                .isEqualTo("IllegalStateException: <b>not yet</b>");
        assertThat(innermostLine("share=my4&moves=1", 1)).contains("throw new");
        assertThat(map("share=my4")).containsExactly(0, 6, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while (true) {}                       | 1   | 1
            lock.lock(); return client.get(key);  | 112 | 2
            lock.lock(); return client.get(key);  | 121 | 2
            """)
    void aHangIsShownAndCostsOnlyThatRun(String get, String moves, int thread) throws Exception {
        writeMyLock(get);

        Position position = position("share=my4&moves=" + moves);
        assertThat(position.verdict()).isEqualTo(Verdict.HUNG);
        assertThat(position.players().get(thread - 1).state()).isEqualTo(State.HANGS);
        assertThat(position.players().get(thread - 1).stack()).map(Frame::type).contains("LockedClient");
        assertThat(position("share=my4").verdict()).isEqualTo(Verdict.PLAYING);
    }

    @Test
    void anExitOrACompilerErrorIsNamedAndAnEditMendsIt() throws Exception {
        writeMyLock("System.exit(7); return null;");
        assertThatThrownBy(() -> backstage.position("share=my4&moves=1")).hasMessageContaining("exit code was 7");
        assertThat(position("share=my4").verdict()).isEqualTo(Verdict.PLAYING);

        writeMyLock("return client.get(kye);");
        assertThatThrownBy(() -> backstage.position("share=my4")).hasMessageContainingAll("LockedClient.java:", "kye");

        writeMyLock("System.out.println(\"answer {\"); return client.get(key);");
        assertThat(position("share=my4&moves=1221").verdict()).isEqualTo(Verdict.WRONG);
    }

    private static void writeMyLock(String get) throws IOException {
        Path file = course.resolve(Folder.MY4 + SOURCES + "/tinyjedis/demo/LockedClient.java");
        Files.createDirectories(file.getParent());
        Files.writeString(file, """
                package tinyjedis.demo;
                import java.util.concurrent.*;
                final class LockedClient {
                    final tinyjedis.Client client;
                    final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
                    final java.util.concurrent.atomic.AtomicBoolean busy = new java.util.concurrent.atomic.AtomicBoolean();
                    final ExecutorService worker = Executors.newSingleThreadExecutor();
                    LockedClient(tinyjedis.Client client) { this.client = client; }
                    String set(String key, String value) { return client.set(key, value); }
                    void close() { worker.shutdown(); }
                    String get(String key) {
                        try { return body(key); } catch (InterruptedException | ExecutionException e) { throw new RuntimeException(e); }
                    }
                    String body(String key) throws InterruptedException, ExecutionException {
                        GET
                    }
                }
                """.replace("GET", get));
    }

    private static Position position(String query) throws Exception {
        JsonObject answer = backstage.position(query);
        assertThat(trouble(answer)).isEqualTo("null");
        return READER.fromJson(answer.get("position"), Position.class);
    }

    private static String trouble(JsonObject answer) {
        return String.valueOf(answer.get("trouble"));
    }

    private static String innermostLine(String query, int thread) throws Exception {
        List<Frame> stack = position(query).players().get(thread - 1).stack();
        Frame frame = stack.get(stack.size() - 1);
        JsonObject source = backstage.position(query).getAsJsonObject("sources").getAsJsonObject(frame.file());
        return source.get("text").getAsString().lines().toList().get(frame.line() - 1);
    }

    /** How many schedules are right, wrong and impossible. */
    private static List<Integer> map(String query) throws Exception {
        List<Atlas.Cell> cells = new ArrayList<>();
        for (int total = 1; cells.size() < total; ) {
            JsonObject answer = backstage.map(query + "&from=" + cells.size());
            assertThat(trouble(answer)).isEqualTo("null");
            Atlas.Batch batch = READER.fromJson(answer.get("batch"), Atlas.Batch.class);
            total = batch.total();
            cells.addAll(batch.cells());
        }
        return Stream.of(Atlas.Fate.RIGHT, Atlas.Fate.WRONG, Atlas.Fate.IMPOSSIBLE)
                .map(fate -> frequency(cells.stream().map(Atlas.Cell::fate).toList(), fate))
                .toList();
    }
}
