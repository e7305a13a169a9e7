package tinyjedis.playground;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.playground.Position.Frame;
import tinyjedis.playground.Position.Message;
import tinyjedis.playground.Position.Move;
import tinyjedis.playground.Position.State;
import tinyjedis.playground.Position.ThreadView;
import tinyjedis.playground.Position.Verdict;

class CoursesCodeTest {
    private static CourseCopy course;

    @BeforeAll
    static void copyTheCourse(@TempDir Path folder) throws IOException {
        course = new CourseCopy(folder);
    }

    @AfterAll
    static void close() {
        course.close();
    }

    @Test
    void repliesWaitInTheOrderOfTheWritesAndGoToWhoeverReads() throws Exception {
        assertThat(course.position("threads=3&moves=213").connections().get(0).replies())
                .containsExactly(
                        new Message(2, "plum", "$4\\r\\nplum\\r\\n"),
                        new Message(1, "kiwi", "$4\\r\\nkiwi\\r\\n"),
                        new Message(3, "lime", "$4\\r\\nlime\\r\\n"));

        Position swapped = course.position("moves=1221");
        assertThat(swapped.threads()).map(thread -> thread.calls().get(0).got()).containsExactly("plum", "kiwi");
        assertThat(swapped.threads()).allMatch(ThreadView::isWrong);
        assertThat(swapped.verdict()).isEqualTo(Verdict.WRONG);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            share=client&moves=1221                | mvn -q -Dstep=4 -Dschedule="W1 W2 R2 R1"
            share=pool&moves=2121                  | mvn -q -Dstep=5 -Dschedule="W2 W1 R2 R1"
            share=client&moves=122                 | ''
            share=pool&size=1&moves=1122           | ''
            share=pool&size=3&moves=1122           | ''
            share=client&task=incr&moves=1122      | ''
            """)
    void aCommandIsOfferedOnlyWhereItReplaysThePosition(String query, String command) throws Exception {
        assertThat(course.position(query).command()).isEqualTo(command);
    }

    @Test
    void aWaiterStandsAtTheLockAndItsHolderInTheWrite() throws Exception {
        assertThat(course.currentLine("share=lock&moves=12", 1)).contains("write(");
        assertThat(course.position("share=lock&moves=12").threads().get(1).stack())
                .filteredOn(Frame::isAtMonitor)
                .map(Frame::type)
                .containsExactly("LockedClient");
    }

    @ParameterizedTest
    @ValueSource(strings = {"article", "pool"})
    void aReturnedConnectionGoesToTheFirstInLine100TimesIn100(String pool) throws Exception {
        for (int i = 0; i < 100; i++) {
            Position position = course.position("share=" + pool + "&size=2&threads=4&moves=12432");

            assertThat(position.threads())
                    .map(ThreadView::state)
                    .containsExactly(State.READ, State.DONE, State.WAITS, State.WRITE);
            assertThat(position.threads()).map(ThreadView::connection).containsExactly(1, 0, 0, 2);
            assertThat(position.waiting()).containsExactly(3);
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
        Position position = course.position(query);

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
        "share=lock&threads=3, 6, 0, 84",
        "share=lock&task=getset, 2, 4, 64",
        "share=article&threads=3, 54, 0, 36",
        "share=pool&size=3&threads=3, 90, 0, 0",
        "share=pool&threads=3, 54, 0, 36",
        "share=pool&task=getset, 10, 60, 0"
    })
    void theMapAgreesWithTheStepsTests(String query, int right, int wrong, int impossible) throws Exception {
        assertThat(course.counts(query)).containsExactly(right, wrong, impossible);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            share=client&moves=122            | written once, read once and finished
            share=pool&size=1&moves=1122      | one connection for each thread
            share=client&task=incr&moves=1122 | only GETs
            share=lock&moves=1122             | only on one client
            """)
    void aPositionWithNoCommandSaysWhy(String query, String reason) throws Exception {
        assertThat(course.position(query).noCommand()).contains(reason);
    }

    @Test
    void aMonitorGoesToTheFirstInLine100TimesIn100() throws Exception {
        for (int i = 0; i < 100; i++) {
            Position position = course.position("share=lock&threads=4&moves=12431");

            assertThat(position.moves()).map(Move::released).last().isEqualTo(List.of(2));
            assertThat(position.waiting()).containsExactly(4, 3);
            assertThat(position.threads())
                    .map(ThreadView::state)
                    .containsExactly(State.DONE, State.WRITE, State.WAITS, State.WAITS);
        }
        assertThat(course.position("share=lock&threads=4&moves=12431224433").verdict())
                .isEqualTo(Verdict.RIGHT);
    }

    @Test
    void aHandOverIsReportedOnlyForTheMoveThatMadeIt() throws Exception {
        assertThat(course.position("share=pool&threads=3&moves=12312").moves())
                .map(Move::released)
                .containsExactly(List.of(), List.of(), List.of(), List.of(3), List.of());
    }

    @Test
    void borrowersAreShownWaitingAtThePoolsQueue() throws Exception {
        for (int thread : List.of(3, 4)) {
            assertThat(course.currentLine("share=pool&threads=4&moves=1234", thread))
                    .startsWith("RedisClientPool.java")
                    .contains("poll(");
            assertThat(course.position("share=pool&threads=4&moves=1234")
                            .threads()
                            .get(thread - 1)
                            .pause())
                    .isNull();
        }
    }

    @Test
    void afterRedisHasStalledMovesWorkAgain(@TempDir Path folder) throws Exception {
        try (CourseCopy other = new CourseCopy(folder)) {
            other.position("moves=1");
            other.redis.admin().clientPause(3000); // longer than a worker waits for a reply
            other.trouble("position", "moves=12");
            other.redis.admin().ping(); // returns when the pause is over

            assertThat(other.position("moves=1122").verdict()).isEqualTo(Verdict.RIGHT);
        }
    }

    @Test
    void whatCannotBePlayedIsRefusedWithItsReason() throws Exception {
        assertThat(course.trouble("map", "task=getset&threads=3")).contains("Too many schedules");
        assertThat(course.trouble("position", "share=my5")).contains("no my-work/step5");
        assertThat(course.workers.shares()).contains(Share.POOL).doesNotContain(Share.MY5);
    }

    @Test
    void aDeadRedisIsNamedWithWhatToDo(@TempDir Path folder) throws Exception {
        try (CourseCopy other = new CourseCopy(folder)) {
            other.position("moves=1");
            other.redis.close();

            for (String query : List.of("moves=12", "share=pool")) {
                assertThat(other.trouble("position", query))
                        .startsWith("Redis does not answer")
                        .contains("start the playground again");
            }
        }
    }
}
