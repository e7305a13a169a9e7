package tinyjedis.lab.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static tinyjedis.answers.Answers.NOTHING;
import static tinyjedis.answers.Answers.YIELD;
import static tinyjedis.answers.Answers.awaitNobody;
import static tinyjedis.answers.Answers.client;
import static tinyjedis.answers.Answers.compute;
import static tinyjedis.answers.Answers.flag;
import static tinyjedis.answers.Answers.helperThreads;
import static tinyjedis.answers.Answers.lendsTwice;
import static tinyjedis.answers.Answers.monitor;
import static tinyjedis.answers.Answers.noLock;
import static tinyjedis.answers.Answers.park;
import static tinyjedis.answers.Answers.polls;
import static tinyjedis.answers.Answers.poolOfTwo;
import static tinyjedis.answers.Answers.sleep;
import static tinyjedis.answers.Answers.waitAndNotify;
import static tinyjedis.answers.Answers.waitsAnHour;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tinyjedis.answers.Answers;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.ChildJvm;

/**
 * The conductor's proof: beside three spinning processes for each core, every count is exact in every run. The ci
 * profile makes one shorter run. For ten: {@code -Dtest=BusyMachineTest -DproofRuns=10}.
 */
@EnabledIfSystemProperty(named = "proofRuns", matches = "\\d+")
class BusyMachineTest {
    private static final int RUNS = Integer.getInteger("proofRuns", 0);
    private static final List<Process> SPINNERS = new ArrayList<>();

    /** Ends when its input does, so that it cannot outlive the test. */
    static final class Spinner {
        public static void main(String[] args) {
            Background<Integer> unused = Background.start(() -> {
                System.in.readAllBytes();
                System.exit(0);
                return 0;
            });
            System.out.println();
            while (true) {
                Thread.onSpinWait();
            }
        }
    }

    @BeforeAll
    static void makeTheMachineBusy() throws IOException {
        for (int i = 0; i < 3 * Runtime.getRuntime().availableProcessors(); i++) {
            SPINNERS.add(ChildJvm.of(Spinner.class, "", "-Xmx16m", "-XX:-UsePerfData")
                    .start());
        }
        for (Process spinner : SPINNERS) {
            assertThat(spinner.inputReader().readLine()).isEmpty();
        }
    }

    @AfterAll
    static void stopTheSpinners() {
        boolean haveSpunThroughout = SPINNERS.stream().allMatch(Process::isAlive);
        SPINNERS.forEach(Process::destroyForcibly);
        assertThat(haveSpunThroughout).isTrue();
    }

    /** The threads, then how many schedules are right, wrong and impossible. Slow answers get fewer threads. */
    static Stream<Arguments> answers() {
        return Stream.of(
                RUNS > 1
                        ? argumentSet("no lock", client(() -> noLock(NOTHING)), 4, 336, 2184, 0)
                        : argumentSet("no lock", client(() -> noLock(NOTHING)), 3, 30, 60, 0),
                argumentSet("no lock, sleeps 10 ms", client(() -> noLock(sleep(10))), 2, 4, 2, 0),
                argumentSet("no lock, sleeps 100 ms", client(() -> noLock(sleep(100))), 2, 4, 2, 0),
                argumentSet("no lock, parks 50 ms", client(() -> noLock(park(50))), 2, 4, 2, 0),
                argumentSet("no lock, 100 ms at a latch", client(() -> noLock(awaitNobody(100))), 2, 4, 2, 0),
                argumentSet("no lock, computes 50 ms", client(() -> noLock(compute(50))), 2, 4, 2, 0),
                argumentSet("two helpers that sleep", client(() -> helperThreads(2, sleep(10))), 2, 4, 2, 0),
                argumentSet("a pool that lends twice and sleeps", poolOfTwo(lendsTwice(sleep(10))), 2, 4, 2, 0),
                argumentSet("a monitor", client(() -> monitor(NOTHING)), 4, 24, 0, 2496),
                argumentSet("a monitor and sleeps", client(() -> monitor(sleep(10))), 2, 2, 0, 4),
                argumentSet("a ReentrantLock", client(Answers::reentrantLock), 3, 6, 0, 84),
                argumentSet("a semaphore", client(Answers::semaphore), 3, 6, 0, 84),
                argumentSet("wait and notify", client(() -> waitAndNotify(0)), 3, 6, 0, 84),
                argumentSet("a timed wait and notify", client(() -> waitAndNotify(60_000)), 3, 6, 0, 84),
                argumentSet("a flag, spinning", client(() -> flag(NOTHING)), 2, 2, 0, 4),
                argumentSet("a flag, yielding", client(() -> flag(YIELD)), 2, 2, 0, 4),
                argumentSet("a flag, polling", client(() -> flag(sleep(5))), 3, 6, 0, 84),
                argumentSet("one helper", client(() -> helperThreads(1, NOTHING)), 2, 2, 0, 4),
                argumentSet("a pool on a queue", poolOfTwo(waitsAnHour()), 3, 54, 0, 36),
                argumentSet("a pool that polls", poolOfTwo(polls(sleep(10))), 3, 54, 0, 36));
    }

    @ParameterizedTest
    @MethodSource("answers")
    @Timeout(1800)
    void everyCountIsExact(Subject.Factory answer, int threads, int right, int wrong, int impossible) {
        for (int run = 1; run <= RUNS; run++) {
            Tally tally = new Race(ThrowawayRedis.forTest(), answer).everySchedule(threads);

            assertThat(List.of(tally.right(), tally.wrong(), tally.impossible()))
                    .as("run %s. %s", run, tally.describeImpossible())
                    .map(List::size)
                    .containsExactly(right, wrong, impossible);
        }
    }
}
