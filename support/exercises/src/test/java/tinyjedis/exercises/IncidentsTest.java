package tinyjedis.exercises;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.exercises.Sandbox.Run;

/** Runs -Dstep=myincidents as a reader does. */
@Execution(ExecutionMode.CONCURRENT)
class IncidentsTest {
    private Sandbox reader;

    @BeforeEach
    void copyTheCourse(@TempDir Path temporary) throws IOException {
        reader = new Sandbox(temporary);
    }

    @Test
    void theStartersHoldNoAnswerAndAllSixFail() throws Exception {
        Run run = reader.run("step=myincidents");

        assertThat(run.printed().lines().filter(line -> line.contains("FAIL"))).hasSize(6);
        assertThat(run.words()).contains("Incident 1 is not fixed", "-Dincident=1");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(reader.contentsOf("incidents").values())
                .hasSize(7)
                .noneMatch(text -> text.contains("Fixed") || text.contains("Broken"));
        assertThat(reader.folder(1).path()).doesNotExist();
    }

    @Test
    void oneIncidentIsMendedWhileTheOthersAreStillBroken() throws Exception {
        reader.folder("incidents").create(false);
        reader.replace(
                "incidents",
                "incidents/Sessions.java",
                "return RedisClient",
                "pool.setTestOnBorrow(true); return RedisClient");

        Run run = reader.run("step=myincidents", "incident= 05");

        assertThat(run.words()).contains("Incident 5 is fixed").doesNotContain("Stock");
        assertThat(run.exitCode()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step=myincidents | incident=4    | 1, 2, 3, 5, 6, 8
            step=myincidents | incident=leak | -Dincident=leak
            step=myincidents | demo=true     | mvn -q -Dstep=incidents
            step=my3         | incident=1    | -Dstep=myincidents
            """)
    void anOptionThatDoesNotFitIsRefusedBeforeAnythingIsMade(String step, String option, String advice)
            throws Exception {
        Run run = reader.run(step, option);

        assertThat(run.words()).contains(advice);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(reader.folder("incidents").path().getParent()).doesNotExist();
    }
}
