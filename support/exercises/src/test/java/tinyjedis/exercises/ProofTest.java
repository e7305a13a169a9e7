package tinyjedis.exercises;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whether the checker can be trusted: it gets each right design and each mistake of edits.txt. */
@Execution(ExecutionMode.CONCURRENT)
class ProofTest {
    /** To try a few, give a regular expression for their titles: -Dedits="4.2 .*flag". */
    static Stream<Edit> edits() throws IOException {
        String wanted = "(" + System.getProperty("edits", "") + ").*";
        return Edit.all().stream().filter(edit -> edit.toString().matches(wanted));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("edits")
    void aRightDesignPassesAndAMistakeFailsAtItsOwnStage(Edit edit, @TempDir Path temporary) throws Exception {
        Sandbox sandbox = new Sandbox(temporary);
        Step step = sandbox.step(edit.step());
        if (step.isIncidents()) {
            new Folder(step).create(false);
        } else {
            sandbox.solveUpTo(edit.step());
        }
        edit.applyTo(sandbox.client(edit.step()));

        Verdict verdict;
        try (Checker checker = new Checker(List.of())) {
            boolean fixesOneIncident = step.isIncidents() && edit.stage() > 0;
            verdict = checker.check(new Folder(fixesOneIncident ? step.only(edit.stage()) : step));
        }

        String report = verdict.failure()
                .map(it -> it.heading() + "\n" + it.explanation())
                .orElse("solved\n" + verdict.shown());
        System.out.println("== " + edit + "\n" + report);
        String outcome = verdict.failedTest()
                .map(test -> test.step().name() + "." + test.stage())
                .orElse("no stage");
        assertThat(verdict.isSolved() ? "solved" : outcome)
                .as("%s%n%s", edit, report)
                .isEqualTo(edit.stage() == 0 ? "solved" : edit.step() + "." + edit.stage());
        String words = StringUtils.normalizeSpace(report);
        assertThat(words).doesNotContainPattern("\\[B@|\\[-?\\d+, -?\\d+, ");
        assertThat(words).as("an id tells a reader nothing").doesNotContain("CLIENT ID");
        edit.lines('?').forEach(text -> assertThat(words).as("%s", edit).contains(text));
        edit.lines('h')
                .forEach(text -> assertThat(step.text(edit.stage() + ".approach"))
                        .as("%s", edit)
                        .contains(text));
        edit.lines('!').forEach(text -> assertThat(words).as("%s", edit).doesNotContain(text));
    }

    /** Step 4's first stage only shows the bug, so it has no mistake to catch. */
    @Test
    void everyStageHasAMistakeAndBothHints() throws IOException {
        List<Edit> edits = Edit.all();
        for (String stepName : Sandbox.ALL_STEPS) {
            Step step = Step.named(stepName, Path.of("../.."));
            for (int stage : step.stages()) {
                String name = stepName + "." + stage;
                assertThat(List.of(step.text(stage + ".nudge"), step.text(stage + ".approach")))
                        .as(name)
                        .allSatisfy(hint -> assertThat(hint).isNotBlank().doesNotContainPattern("[{}=]|\\w\\("));
                assertThat(name.equals("4.1")
                                || edits.stream()
                                        .anyMatch(edit -> edit.toString().startsWith(name)))
                        .as(name)
                        .isTrue();
            }
        }
    }
}
