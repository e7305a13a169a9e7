package tinyjedis.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.exercises.Sandbox.Run;
import tinyjedis.lab.threads.Wait;

/** Runs the commands as a reader does. */
@Execution(ExecutionMode.CONCURRENT)
class TrackTest {
    private static final String[] SIGNS_OF_A_SPOILED_DEMO = {
        "Main threw", "did not go as narrated", "stopped early", "was stopped", "Exception in thread", "compiled"
    };

    private Sandbox reader;

    @BeforeEach
    void copyTheCourse(@TempDir Path temporary) throws IOException {
        reader = new Sandbox(temporary);
    }

    @Test
    @Timeout(240)
    void thePlainClientGrowsFromEmptyFilesToAPoolAndPlaysEachDemo() throws Exception {
        Run latest = reader.run("step=my");
        for (int step = 1; step <= 5; step++) {
            assertThat(latest.words())
                    .contains("Created my-work" + File.separator + "step" + step, "is not written yet");
            assertThat(latest.words().contains("from your own step")).isEqualTo(step > 1);
            assertThat(latest.exitCode()).isEqualTo(1);
            for (String file : reader.step(step).toWrite()) {
                assertThat(reader.client(step).resolve(file)).content(UTF_8).doesNotContain("private ");
            }

            reader.writePlain(step);
            Map<String, String> saved = reader.contentsOf(step);
            latest = reader.run("step=my");
            Run demo = reader.run("step=my" + step, "demo=true");

            assertThat(demo.words()).contains("Step " + step + ":", "Main").doesNotContain(SIGNS_OF_A_SPOILED_DEMO);
            assertThat(demo.exitCode()).as(demo.printed()).isZero();
            assertThat(reader.contentsOf(step)).isEqualTo(saved);
        }
        assertThat(reader.client(5).resolve("Parser.java")).exists();
        assertThat(reader.client(5).resolve("ReplyReader.java")).doesNotExist();
        assertThat(latest.words())
                .contains(
                        "Step 1 a raw socket solved",
                        "Step 5 is solved",
                        "sharing one Client of yours 60 of 90 schedules go wrong",
                        "borrowing from your pool 0 of 90 schedules go wrong",
                        "A pass does not prove",
                        "Jedis's pool: mvn -q -Dstep=my5 -Ddemo",
                        "Now read the rest of step5-blocking-pool",
                        "-Dstep=mybonus");
        assertThat(reader.folder("bonus").path()).doesNotExist();
        assertThat(latest.exitCode()).isZero();
    }

    @Test
    @Timeout(120)
    void theBonusStartsFromTheReadersPoolAndPlaysItsDemo() throws Exception {
        reader.solveUpTo(5);
        reader.markSolved(5);
        Run starter = reader.run("step=mybonus", "hint=true");
        assertThat(starter.words())
                .contains(
                        "from your own step 5",
                        "is not written yet",
                        reader.step("bonus").text("1.nudge"));
        assertThat(reader.client("bonus").resolve("bonus/MultiplexedClient.java"))
                .content(UTF_8)
                .containsIgnoringWhitespaces("at the same time");

        reader.writePlain("bonus");
        Run demo = reader.run("step=mybonus", "demo=true");

        assertThat(demo.words()).contains("Bonus").doesNotContain(SIGNS_OF_A_SPOILED_DEMO);
        assertThat(demo.exitCode()).as(demo.printed()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "3, 2", "4, 3", "5, 4", "bonus, 5"})
    void oneCanBeginAnywhere(String step, int previous) throws Exception {
        Run run = reader.run("step=my" + step);

        assertThat(run.words()).contains("from the course's step " + previous, "is not written yet");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void aStepThatIsNoLongerSolvedIsNotCarriedForward() throws Exception {
        reader.solveUpTo(1);
        assertThat(reader.run("step=my1").exitCode()).isZero();
        reader.replace(1, "Connection.java", "s.close();", "");

        assertThat(reader.run("step=my2").words()).contains("from the course's step 1");
    }

    @Test
    void breakingEarlierWorkIsNoticed() throws Exception {
        reader.solveUpTo(2);
        reader.replace(2, "Connection.java", "s.close();", "");

        Run run = reader.run("step=my2");

        assertThat(run.words()).contains("pass 3", "FAIL The tests of step 1", "Step 1, stage 2: close closes");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void whatAStageShowsIsGoneOnceTheNextIsBegun() throws Exception {
        reader.solveUpTo(3);
        String heading = reader.step(4).exhibitHeading(1);
        assertThat(reader.run("step=my4").words()).contains(heading, "WRONG: Bob gets Alice's");

        reader.writePlain(4);
        assertThat(reader.run("step=my4").words()).contains("Step 4 is solved").doesNotContain(heading, "WRONG");
    }

    @Test
    void hintsComeOnlyOnRequestAndAreForTheFailingStage() throws Exception {
        reader.solveUpTo(1);
        reader.replace(1, "Connection.java", "s.close();", "");
        String nudge = reader.step(1).text("2.nudge");
        String approach = reader.step(1).text("2.approach");

        assertThat(reader.run("step=my1").words()).doesNotContain(nudge, approach);
        assertThat(reader.run("step=my1", "hint=true").words()).contains(nudge).doesNotContain(approach);
        assertThat(reader.run("step=my1", "hint= 2").words()).contains(approach);
    }

    @Test
    void watchingChecksEachSaveAndMovesOnToTheNextStep() throws Exception {
        Process watching = reader.start("step=my", "watch=true");
        List<ProcessHandle> helpers;
        try {
            awaitPrinted("Watching my-work" + File.separator + "step1");
            reader.writePlain(1);
            awaitPrinted("Watching my-work" + File.separator + "step2");
            assertThat(reader.printed()).contains("Step 1 is solved", "from your own step 1");
            helpers = Wait.until(
                    "the next JVM and its Redis", () -> watching.descendants().toList(), all -> all.size() > 1);
        } finally {
            watching.destroy();
        }
        Wait.until(
                "them to end with the checker",
                () -> helpers.stream().allMatch(it -> it.info().command().isEmpty()));
    }

    @Test
    void aSaveGetsTheTestThatFailedFirstAndOnlyAWholeCheckSaysSolved() throws Exception {
        reader.solveUpTo(1);
        reader.replace(1, "Connection.java", "s.close();", "/* one */");
        Process watching = reader.start("step=my1", "watch=true");
        try {
            assertThat(reportNumber(1)).contains("pass 1", "FAIL 2");

            reader.replace(1, "Connection.java", "/* one */", "two");
            assertThat(reportNumber(2)).contains("does not compile");

            reader.replace(1, "Connection.java", " two", " /* three */");
            assertThat(reportNumber(3)).contains("still fails", "Stage 2:").doesNotContain("pass 1");

            String parks = "for (;;) java.util.concurrent.locks.LockSupport.park();";
            reader.replace(1, "Connection.java", "/* three */", parks);
            assertThat(reportNumber(4))
                    .containsSubsequence("has stopped for now", "at Connection.java", "still fails", "after 5 s");

            Path file = reader.client(1).resolve("Connection.java");
            String fixed = Files.readString(file).replace(parks, "s.close();");
            Files.writeString(file, fixed.replace("room, 0, n)", "room, 0, room.length)"));
            assertThat(reportNumber(5)).contains("passes by itself", "FAIL 1").doesNotContain("solved");

            Files.writeString(file, fixed);
            assertThat(reportNumber(6)).contains("pass 1", "pass 2", "Step 1 is solved");
        } finally {
            watching.destroy();
        }
    }

    /** Waits for a watching checker's report, the first of which is number 1. */
    private String reportNumber(int number) throws IOException {
        Wait.until(
                "report " + number,
                Duration.ofSeconds(55),
                () -> StringUtils.countMatches(reader.printed(), "Ctrl-C stops") >= number);
        return StringUtils.normalizeSpace(reader.printed().split("Ctrl-C stops", -1)[number - 1]);
    }

    @Test
    void theCommandLineRunsOnTheReadersClient() throws Exception {
        reader.solveUpTo(3);
        reader.replace(3, "Client.java", "e.message()", "e.message() + \" (mine)\"");

        Run run = reader.runWithInput("SET ant \"1 2\"\nINCR ant\nGET ant\n", "step=my3", "cli=true");

        assertThat(run.words()).containsSubsequence("redis> SET", "<- +OK", "(mine)", "<- $3\\r\\n1 2", "redis> quit");
    }

    @Test
    void aPoolsFailureShowsNoBytes() throws Exception {
        reader.solveUpTo(5);
        reader.replace(5, "RedisClientPool.java", "idle.push(back)", "back.close()");

        assertThat(reader.run("step=my5").words()).contains("FAIL 1").doesNotContain("last wrote");
    }

    @Test
    void aScheduleIsPlayedOnTheReadersLockAndPool() throws Exception {
        reader.solveUpTo(5);
        reader.markSolved(4);
        reader.markSolved(5);
        assertThat(reader.run("step=my4", "schedule=w1, w2, r2, r1").words())
                .contains("W1 W2 R2 R1 is impossible: at W2 your code made Bob wait");
        assertThat(reader.run("step=my5", "schedule=W1 W2 R2 R1").words())
                .contains("conn 2", "Every thread got its own reply");

        reader.replace(4, "demo/LockedClient.java", "alone(() -> inner.get(key))", "inner.get(key)");
        Run unlocked = reader.run("step=my4", "schedule=W1 W2 R2 R1");
        assertThat(unlocked.words()).contains("WRONG: Bob gets Alice's", "not solved yet: 1 of 3 stages pass");
        assertThat(unlocked.exitCode()).isEqualTo(1);
    }

    @Test
    void codeThatDoesNotCompileIsExplainedInEnglishAndKept() throws Exception {
        reader.solveUpTo(1);
        reader.replace(1, "Connection.java", "s.close();", "sock.close();");
        Map<String, String> saved = reader.contentsOf(1);

        Run run = reader.run("step=my1");

        assertThat(run.words()).contains("Connection.java:32 | sock.close(); cannot find symbol symbol: variable sock");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(reader.contentsOf(1)).isEqualTo(saved);
    }

    @Test
    void aFileInAnotherEncodingIsNamed() throws Exception {
        reader.solveUpTo(1);
        Files.write(reader.client(1).resolve("Note.java"), "// 猴子".getBytes("GBK"));

        assertThat(reader.run("step=my1").words()).contains("Note.java:1", "Save the file as UTF-8");
    }

    @Test
    void whatToolsLeaveInTheFolderOrTheShellDoesNoHarm() throws Exception {
        reader.solveUpTo(1);
        Path history = Files.createDirectory(reader.client(1).resolve(".history"));
        Files.copy(reader.client(1).resolve("Connection.java"), history.resolve("Connection.java"));
        Files.writeString(reader.folder(1).sources().resolve("module-info.java"), "module mine {}");
        reader.environment.put("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xms300m");

        Run run = reader.run("step=my1");

        assertThat(run.exitCode()).as(run.printed()).isZero();
    }

    @Test
    void aCopyOfAFileIsNamedWithItsCure() throws Exception {
        reader.solveUpTo(1);
        Files.copy(reader.client(1).resolve("Connection.java"), reader.client(1).resolve("Connection - Copy.java"));

        assertThat(reader.run("step=my1").words()).contains("Connection - Copy.java", "move it out of the src folder");
    }

    @Test
    void chineseIsShownAsWrittenAndControlCharactersAreNot() throws Exception {
        reader.solveUpTo(1);
        reader.replace(
                1,
                "Connection.java",
                "if (n < 0)",
                "System.out.println(\"读到了\\033[2J\"); if (n > 0) throw new IOException(\"坏了\"); if (n < 0)");

        assertThat(reader.run("step=my1").words()).contains("IOException (坏了)", "读到了\\x1b[2J");
    }

    @Test
    void aRedisThatStopsIsNotBlamedOnTheReader() throws Exception {
        reader.solveUpTo(1);
        reader.replace(1, "Connection.java", "write(request)", "write(\"shutdown nosave\\r\\n\".getBytes())");

        assertThat(reader.run("step=my1").words())
                .contains("no longer answers. Run the mvn command again")
                .doesNotContain("FAIL");
    }

    @Test
    void aDeletedFileIsNotReplacedByTheCourses() throws Exception {
        reader.solveUpTo(2);
        Files.delete(reader.client(2).resolve("Protocol.java"));

        Run run = reader.run("step=my2");

        assertThat(run.words()).contains("is missing or has changed", "To start this step again");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(reader.client(2).resolve("Protocol.java")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "hint=3, -Dhint=2 the approach",
        "cli=true, which you write in step 3",
        "watch=often, takes no value",
        "schedule=R1 W1, must write before it reads",
        "schedule=W1 R1, give -Dstep=my4 or -Dstep=my5"
    })
    void aBadOptionIsRefusedBeforeAnythingIsMade(String option, String refusal) throws Exception {
        Run run = reader.run("step=my1", option);

        assertThat(run.words()).contains(refusal);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(reader.folder(1).path()).doesNotExist();
    }

    @Test
    void theWantOfAServerIsNotBlamedOnTheReader() throws Exception {
        assertThat(reader.run("step=my1", "redisSource=nowhere").words())
                .contains("-DredisSource must be")
                .doesNotContain("FAIL");
    }

    private void awaitPrinted(String text) {
        Wait.until(text, Duration.ofSeconds(25), () -> reader.printed().contains(text));
    }
}
