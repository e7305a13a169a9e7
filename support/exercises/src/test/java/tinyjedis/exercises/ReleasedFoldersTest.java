package tinyjedis.exercises;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders that earlier releases made, solved as those releases asked. */
@Execution(ExecutionMode.CONCURRENT)
class ReleasedFoldersTest {
    @ParameterizedTest(name = "version {0}, {1}")
    @CsvSource({"1, 5", "2, 2", "3, 2", "4, 2", "4, incidents", "5, 5"})
    void aSolvedFolderStillPassesUntouched(int version, String step, @TempDir Path temporary) throws Exception {
        Sandbox reader = new Sandbox(temporary);
        reader.unpackReleased(version, step);
        Map<String, String> saved = reader.contentsOf(step);

        assertThat(check(reader.folder(step)).failure()).isEmpty();
        assertThat(reader.contentsOf(step)).isEqualTo(saved);
    }

    /** From step 3 on, these answers break their contract: a length that is no number leaves the connection open. */
    @ParameterizedTest(name = "version {0}, {1}")
    @CsvSource({"2, 3", "3, bonus", "4, 4"})
    void aFolderThatWasWronglyCalledSolvedPassesOnceItsFaultIsFixed(int version, String step, @TempDir Path temporary)
            throws Exception {
        Sandbox reader = new Sandbox(temporary);
        reader.unpackReleased(version, step);
        reader.replace(step, "Connection.java", "IOException unread", "IOException | NumberFormatException unread");
        reader.replace(step, "Connection.java", "broken(IOException cause)", "broken(Exception cause)");

        assertThat(check(reader.folder(step)).failure()).isEmpty();
    }

    private static Verdict check(Folder folder) throws Exception {
        try (Checker checker = new Checker(List.of())) {
            return checker.check(folder);
        }
    }
}
