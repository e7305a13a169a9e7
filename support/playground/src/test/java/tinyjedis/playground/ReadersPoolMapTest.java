package tinyjedis.playground;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.ThreadView;
import tinyjedis.playground.Position.Verdict;
import tinyjedis.playground.ScheduleMap.Cell;

/** What the map finds after a wait, on pools of one client. */
@Execution(ExecutionMode.CONCURRENT)
class ReadersPoolMapTest {
    private static final String TWO_THREADS = "share=my5&size=1";
    private static final String THREE_THREADS = "share=my5&size=1&threads=3";

    private static final String SIGNAL_ALL = "lock.lock(); lent = false; returned.signalAll(); lock.unlock();";
    private static final String NOTIFY_ALL = "synchronized (this) { lent = false; notifyAll(); }";
    private static final String WAIT_IN_A_LOOP = "synchronized (this) { while (lent) wait(); lent = true; }";

    @AutoClose
    private CourseCopy course;

    @BeforeEach
    void copyTheCourse(@TempDir Path folder) throws IOException {
        course = new CourseCopy(folder);
    }

    @Test
    void aReturnThatWakesNobodyHangsOnATileThatReplaysIt() throws Exception {
        writeMyPool(WAIT_IN_A_LOOP, "synchronized (this) { lent = false; }", "");

        assertThat(course.map(TWO_THREADS)).last().isEqualTo(new Cell("1212", Verdict.HUNG, "121", true, null));
        assertThat(course.position(TWO_THREADS + "&moves=121").verdict()).isEqualTo(Verdict.HUNG);
    }

    @Test
    void aConditionUnderIfGoesWrongInTheTilesOfExactlyThoseGamesThatClicksFind() throws Exception {
        writeMyPool("lock.lock(); if (lent) returned.await(); lent = true; lock.unlock();", SIGNAL_ALL, "");

        List<Cell> wrong = course.map(THREE_THREADS).stream()
                .filter(cell -> cell.fate() == Verdict.WRONG)
                .toList();

        assertThat(wrong).map(Cell::moves).contains("123132").hasSameElementsAs(wrongSchedulesByClicking(""));
        for (Cell cell : wrong) {
            assertThat(course.position(THREE_THREADS + "&moves=" + cell.clicks())
                            .verdict())
                    .isEqualTo(Verdict.WRONG);
        }
    }

    @Test
    void anExceptionAfterAWaitHasATileThatReplaysIt() throws Exception {
        writeMyPool(
                "lock.lock(); try { if (lent) returned.await(); if (lent) throw new IllegalStateException();"
                        + " lent = true; } finally { lock.unlock(); }",
                SIGNAL_ALL,
                "");

        Cell cell = course.map(THREE_THREADS).stream()
                .filter(each -> each.moves().equals("123123"))
                .findFirst()
                .orElseThrow();

        assertThat(cell.fate()).isEqualTo(Verdict.WRONG);
        assertThat(course.position(THREE_THREADS + "&moves=" + cell.clicks()).threads())
                .map(ThreadView::error)
                .containsExactly(null, null, "IllegalStateException");
    }

    @Test
    void rightPoolsKeepTheirCounts() throws Exception {
        writeMyPool("lock.lock(); while (lent) returned.await(); lent = true; lock.unlock();", SIGNAL_ALL, "");
        assertThat(course.counts(THREE_THREADS)).containsExactly(6, 0, 84);

        writeMyPool(WAIT_IN_A_LOOP, NOTIFY_ALL, "");
        assertThat(course.counts(THREE_THREADS)).containsExactly(6, 0, 84);
    }

    /** If the map ever finds one of these, take it out of the limit that the page and the docs state. */
    @Test
    void theStatedLimitsAreReal() throws Exception {
        writeMyPool("synchronized (this) { if (lent) wait(); lent = true; }", NOTIFY_ALL, "");
        assertThat(course.counts(THREE_THREADS)).containsExactly(6, 0, 84);

        writeMyPool("while (lent) Thread.sleep(1); Thread.sleep(50); lent = true;", "lent = false;", "");
        assertThat(course.counts(TWO_THREADS)).containsExactly(2, 0, 4);

        String lendTwiceAfterATimeout = "lock.lock();"
                + " if (lent) returned.await(5, java.util.concurrent.TimeUnit.SECONDS); lent = true; lock.unlock();";
        writeMyPool(lendTwiceAfterATimeout, SIGNAL_ALL, "");
        assertThat(course.counts(TWO_THREADS)).containsExactly(2, 0, 4);
    }

    @Test
    void aCloseThatHangsIsNamedWithItsLine() throws Exception {
        writeMyPool(WAIT_IN_A_LOOP, NOTIFY_ALL, "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();");

        assertThat(course.trouble("position", TWO_THREADS + "&moves=12"))
                .startsWith("close() hangs")
                .contains("RedisClientPool.java:10");
        assertThat(course.trouble("map", TWO_THREADS)).startsWith("close() hangs");
    }

    @Test
    void aCloseThatThrowsIsNamedWithItsLine() throws Exception {
        writeMyPool(WAIT_IN_A_LOOP, NOTIFY_ALL, "throw new IllegalStateException(\"still in use\");");

        assertThat(course.trouble("position", TWO_THREADS + "&moves=12"))
                .startsWith("close() failed")
                .contains("still in use", "RedisClientPool.java:10");
        assertThat(course.trouble("map", TWO_THREADS)).startsWith("close() failed");
    }

    @Test
    void aCloseThatIsNotWrittenYetStopsNoGameButLeavesItWithNoCommand() throws Exception {
        writeMyPool(
                WAIT_IN_A_LOOP, NOTIFY_ALL, "throw new UnsupportedOperationException(\"close is not written yet\");");

        Position position = course.position("share=my5&moves=1122");
        assertThat(position.verdict()).isEqualTo(Verdict.RIGHT);
        assertThat(position.command()).isEmpty();
        assertThat(position.noCommand()).contains("close()");
    }

    @Test
    void aResultThatDependsOnASleepIsUnknownInEveryMap() throws Exception {
        writeMyPool(
                "for (int i = 1; lent; i++) { Thread.sleep(100); if (i == 3) throw new IllegalStateException(); }"
                        + " lent = true;",
                "lent = false;",
                "");

        for (int map = 1; map <= 2; map++) {
            assertThat(course.map(TWO_THREADS))
                    .filteredOn(cell -> cell.fate() != Verdict.RIGHT)
                    .hasSize(4)
                    .allSatisfy(cell -> {
                        assertThat(cell.fate()).isEqualTo(Verdict.IMPOSSIBLE);
                        assertThat(cell.pause()).contains("sleeping at RedisClientPool.java:8");
                    });
        }
    }

    /** Tries every click in every position, as a very patient reader would. */
    private List<String> wrongSchedulesByClicking(String clicks) throws Exception {
        Position position = course.position(THREE_THREADS + "&moves=" + clicks);
        if (position.verdict() == Verdict.WRONG) {
            return List.of(scheduleOf(position.moves()));
        }
        List<String> wrong = new ArrayList<>();
        for (ThreadView thread : position.threads()) {
            if (thread.state().canMove()) {
                wrong.addAll(wrongSchedulesByClicking(clicks + thread.number()));
            }
        }
        return wrong;
    }

    /** In these pools only a write can wait, and it stands in the schedule where it was first tried. */
    private static String scheduleOf(List<Move> moves) {
        String schedule = "";
        for (Move move : moves) {
            if (move.kind() == Move.Kind.READ || !schedule.contains("" + move.thread())) {
                schedule += move.thread();
            }
        }
        return schedule;
    }

    private void writeMyPool(String borrow, String giveBack, String close) throws IOException {
        course.write(Folder.MY5, "RedisClientPool.java", """
                package tinyjedis;
                import java.util.concurrent.locks.*;
                public final class RedisClientPool {
                    final Lock lock = new ReentrantLock();
                    final Condition returned = lock.newCondition();
                    final Client client;
                    volatile boolean lent;
                    public Client getClient() { try { %s return client; } catch (InterruptedException e) { throw new RuntimeException(e); } }
                    public void returnClient(Client client) { %s }
                    public void close() { %s }
                    public RedisClientPool(java.util.function.Supplier<Connection> connect, int size, Object maxWait) {
                        client = new Client(connect.get());
                    }
                }
                """.formatted(borrow, giveBack, close));
    }
}
