package tinyjedis.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.Language;
import tinyjedis.lab.threads.Background;
import tinyjedis.playground.Position.Frame;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.ThreadView;
import tinyjedis.playground.Position.Verdict;
import tinyjedis.playground.ScheduleMap.Cell;

@Execution(ExecutionMode.CONCURRENT)
class ReadersCodeTest {
    @AutoClose
    private CourseCopy course;

    @BeforeEach
    void copyTheCourse(@TempDir Path folder) throws IOException {
        course = new CourseCopy(folder);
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

        assertThat(course.position("share=my4&moves=12").waiting()).containsExactly(2);
        assertThat(course.position("share=my4&moves=121").threads())
                .map(ThreadView::state)
                .containsExactly(State.DONE, State.WRITE);
        assertThat(course.position("share=my4&threads=3&moves=1321").waiting()).containsExactly(2);
        assertThat(course.counts("share=my4")).containsExactly(2, 0, 4);
    }

    @Test
    void anExceptionIsShownWithItsLine() throws Exception {
        writeMyLock("throw new IllegalStateException(\"<b>not yet</b>\");");

        assertThat(course.position("share=my4&moves=1122").threads().get(0).error())
                .isEqualTo("IllegalStateException: <b>not yet</b>");
        assertThat(course.currentLine("share=my4&moves=1", 1)).contains("throw new");
        assertThat(course.counts("share=my4")).containsExactly(0, 6, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while (true) {}                       | 1   | 1
            lock.lock(); return client.get(key);  | 112 | 2
            lock.lock(); return client.get(key);  | 121 | 2
            """)
    void aHangIsShownAndCostsOnlyThatRun(String get, String moves, int thread) throws Exception {
        writeMyLock(get);

        Position position = course.position("share=my4&moves=" + moves);
        assertThat(position.verdict()).isEqualTo(Verdict.HUNG);
        assertThat(position.threads().get(thread - 1).state()).isEqualTo(State.HANGS);
        assertThat(position.threads().get(thread - 1).stack()).map(Frame::type).contains("LockedClient");
        assertThat(course.position("share=my4").verdict()).isEqualTo(Verdict.PLAYING);
    }

    @Test
    void theMapStopsAtAHangAndSaysHowFarItCame() throws Exception {
        writeMyLock("lock.lock(); return client.get(key);");

        assertThat(course.map("share=my4")).containsExactly(new Cell("1122", Verdict.HUNG, "112", false, null));
    }

    @Test
    void aLockWithNoFinallyShowsNoHangWhileNothingThrows() throws Exception {
        writeMyLock("", "lock.lock(); String value = client.get(key); lock.unlock(); return value;", "lock.lock();");

        for (String moves : List.of("1", "12", "121")) {
            assertThat(course.position("share=my4&moves=" + moves).verdict()).isEqualTo(Verdict.PLAYING);
        }
        assertThat(course.counts("share=my4")).containsExactly(2, 0, 4);
    }

    @Test
    void aShortSleepHidesNoWrongScheduleAndAnOldGameIsPlayedAsFarAsItGoes() throws Exception {
        writeMyLock("Thread.sleep(10); return client.get(key);");

        assertThat(course.counts("share=my4")).containsExactly(4, 2, 0);
        assertThat(course.position("share=my4&moves=12122").moves())
                .map(Move::thread)
                .containsExactly(1, 2, 1, 2);
    }

    @Test
    void aLockThatGivesUpAfterAShortWaitIsFoundWrong() throws Exception {
        writeMyLock("boolean got = lock.tryLock(50, TimeUnit.MILLISECONDS);"
                + " try { return client.get(key); } finally { if (got) lock.unlock(); }");

        assertThat(course.counts("share=my4")).containsExactly(4, 2, 0);
    }

    @Test
    void aLongSleepIsNamedWithItsLine() throws Exception {
        writeMyLock("Thread.sleep(600); return client.get(key);");
        String sentence = "Bob was sleeping at LockedClient.java:15.";

        assertThat(course.position("share=my4&moves=12").threads().get(1).pause())
                .startsWith(sentence);
        assertThat(course.map("share=my4").get(1).pause()).startsWith(sentence);
    }

    @Test
    void aPoolThatLendsTwiceIsShownAsItIs() throws Exception {
        writeMyPool("Thread.sleep(10); return idle.peek();");

        assertThat(course.position("share=my5&moves=12").threads())
                .map(ThreadView::connection)
                .containsExactly(1, 1);
        assertThat(course.counts("share=my5")).containsExactly(4, 2, 0);
    }

    @Test
    void aPoolThatPollsGivesOnePositionForOneAddress() throws Exception {
        writeMyPool("while (true) { Client c = idle.poll(); if (c != null) return c; Thread.sleep(3); }");

        Position first = course.position("share=my5&threads=4&size=1&moves=13241");
        assertThat(first.waiting()).containsExactly(2, 4);
        for (int i = 0; i < 20; i++) {
            assertThat(course.position("share=my5&threads=4&size=1&moves=13241"))
                    .isEqualTo(first);
        }
    }

    @Test
    void anUntouchedStarterSaysWhatToWrite() throws Exception {
        writeMyLock(
                "throw new UnsupportedOperationException(\"LockedClient is not written yet\");", "return null;", "");
        assertThat(course.trouble("position", "share=my4"))
                .contains("LockedClient is not written yet. Replace its throw", "LockedClient.java:8")
                .doesNotContain("Exception");

        writeMyLock("throw new UnsupportedOperationException(\"get is not written yet\");");
        assertThat(course.position("share=my4&moves=1").threads().get(0).advice())
                .contains("Replace its throw");
    }

    @Test
    void aConstructorThatHangsIsNamedWithItsLineAndHoldsUpNoOtherFolder() throws Exception {
        course.position("share=client");
        writeMyLock("new Semaphore(0).acquireUninterruptibly();", "return null;", "");
        Background<String> mine = Background.start(() -> course.trouble("position", "share=my4"));
        mine.awaitParked();

        assertThat(course.position("share=client&moves=1122").verdict()).isEqualTo(Verdict.RIGHT);
        assertThat(mine.awaitHeldUp()).as("the constructor still hangs").isTrue();
        assertThat(mine.result()).startsWith("A constructor hangs").contains("LockedClient.java:8");
    }

    @Test
    void aFileInAnotherEncodingGetsTheCheckersAdvice() throws Exception {
        Path file = writeMyLock("return client.get(key); // \u52a0\u9501");
        String text = Files.readString(file);

        for (byte[] saved : List.of(text.getBytes(Charset.forName("GBK")), ("\ufeff" + text).getBytes(UTF_8))) {
            Files.write(file, saved);
            assertThat(course.trouble("position", "share=my4")).contains("Save the file as UTF-8");
        }
    }

    @Test
    void anExitOrACompilerErrorIsNamedAndAnEditFixesIt() throws Exception {
        writeMyLock("System.exit(7); return null;");
        assertThat(course.trouble("position", "share=my4&moves=1")).contains("System.exit, at LockedClient.java:15");
        assertThat(course.position("share=my4").verdict()).isEqualTo(Verdict.PLAYING);

        writeMyLock("return client.get(kye);");
        assertThat(course.trouble("position", "share=my4")).contains("LockedClient.java:15", "kye");

        writeMyLock("System.out.println(\"tinyjedis-answer {\"); return client.get(key);");
        assertThat(course.position("share=my4&moves=1221").verdict()).isEqualTo(Verdict.WRONG);
    }

    @Test
    void adviceIsInTheLanguageOfEachRequest() throws Exception {
        writeMyLock("return client.get(kye);");
        assertThat(course.trouble("position", "share=my4")).contains("does not compile");
        assertThat(inChinese(() -> course.trouble("position", "share=my4"))).contains("编译失败");

        writeMyLock("throw new IllegalStateException();");
        Callable<String> advice =
                () -> course.position("share=my4&moves=1").threads().get(0).advice();
        assertThat(inChinese(advice)).contains("你的代码");
        assertThat(advice.call()).contains("Your code threw");
    }

    @Test
    void codeThatSendsAgainAndAgainIsNamedAndGetsNoVerdict() throws Exception {
        writeMyLock("for (int i = 0; i < 100; i++) client.get(key); return null;");

        assertThat(course.trouble("map", "share=my4")).startsWith("A schedule does not end");
    }

    @Test
    void aWrongGameWithAWaitHasNoCommand() throws Exception {
        writeMyLock("lock.lock(); if (busy.get()) free.await(); busy.set(true); lock.unlock();"
                + " try { return client.get(key); }"
                + " finally { lock.lock(); busy.set(false); free.signalAll(); lock.unlock(); }");

        Position position = course.position("share=my4&threads=3&moves=12312332");
        assertThat(position.verdict()).isEqualTo(Verdict.WRONG);
        assertThat(position.command()).isEmpty();
        assertThat(position.noCommand()).contains("a thread waits");
        assertThat(course.position("share=my4&moves=1122").command()).endsWith("\"W1 R1 W2 R2\"");
    }

    @Test
    void aGameInWhichOneThreadSendsTwiceAndOneNeverHasNoCommand() throws Exception {
        writeMyLock("if (key.equals(\"bob\")) return null; client.get(key); return client.get(key);");

        Position position = course.position("share=my4&moves=11112");
        assertThat(position.verdict()).isEqualTo(Verdict.WRONG);
        assertThat(position.command()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public Client getClient() throws InterruptedException { return null; } | InterruptedException
            public Client borrow() { return null; }                                | getClient
            """)
    void aChangedSignatureIsNamedAndNoFileOfOursIs(String method, String compilersWord) throws Exception {
        writeMyPoolWith(method);

        assertThat(course.trouble("position", "share=my5"))
                .contains("my-work/step5", "Keep each signature", compilersWord)
                .doesNotContain("OnPool", "does not compile");
    }

    @Test
    void aNullClientIsNamedAndNoLineIsBlamed() throws Exception {
        writeMyPoolWith("public Client getClient() { return idle.poll(); }");

        ThreadView bob = course.position("share=my5&size=1&moves=12").threads().get(1);
        assertThat(bob.error()).startsWith("getClient() returned null");
        assertThat(bob.advice()).isEqualTo(bob.error());
        assertThat(bob.stack()).isEmpty();
        assertThat(course.counts("share=my5&size=1")).containsExactly(2, 4, 0);
    }

    private static String inChinese(Callable<String> request) {
        return Background.start(() -> {
                    Language.CHINESE.useOnThisThread();
                    return request.call();
                })
                .result();
    }

    private Path writeMyLock(String get) throws IOException {
        return writeMyLock("", get, "");
    }

    private Path writeMyLock(String constructor, String get, String close) throws IOException {
        return course.write(Folder.MY4, "demo/LockedClient.java", """
                package tinyjedis.demo;
                import java.util.concurrent.*;
                final class LockedClient {
                    final tinyjedis.Client client;
                    final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
                    final java.util.concurrent.atomic.AtomicBoolean busy = new java.util.concurrent.atomic.AtomicBoolean();
                    final ExecutorService worker = Executors.newSingleThreadExecutor();
                    LockedClient(tinyjedis.Client client) { this.client = client; %1$s }
                    String set(String key, String value) { return client.set(key, value); }
                    void close() { worker.shutdown(); %3$s }
                    String get(String key) {
                        try { return body(key); } catch (InterruptedException | ExecutionException e) { throw new RuntimeException(e); }
                    }
                    String body(String key) throws InterruptedException, ExecutionException {
                        %2$s
                    }
                    final java.util.concurrent.locks.Condition free = lock.newCondition();
                }
                """.formatted(constructor, get, close));
    }

    private void writeMyPool(String borrow) throws IOException {
        writeMyPoolWith("""
                public Client getClient() {
                    try { %s } catch (InterruptedException e) { throw new RuntimeException(e); }
                }
                """.formatted(borrow));
    }

    private void writeMyPoolWith(String getClient) throws IOException {
        course.write(Folder.MY5, "RedisClientPool.java", """
                package tinyjedis;
                public final class RedisClientPool {
                    final java.util.Queue<Client> idle = new java.util.concurrent.ConcurrentLinkedQueue<>();
                    public RedisClientPool(java.util.function.Supplier<Connection> connect, int size, Object maxWait) {
                        while (idle.size() < size) idle.add(new Client(connect.get()));
                    }
                    public void returnClient(Client client) { idle.add(client); }
                    public void close() {}
                    %s
                }
                """.formatted(getClient));
    }
}
