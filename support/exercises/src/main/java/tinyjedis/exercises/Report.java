package tinyjedis.exercises;

import static org.apache.commons.lang3.StringUtils.capitalize;
import static tinyjedis.lab.narration.Narrator.alert;
import static tinyjedis.lab.narration.Narrator.paragraph;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.util.List;
import java.util.Optional;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.Words;
import tinyjedis.lab.narration.Columns;
import tinyjedis.lab.narration.Narrator;

/** Everything that the checker says to the reader. */
final class Report {
    static final Words WORDS = new Words("checker");

    private static final int WIDTH = Narrator.WIDTH - Narrator.INDENT.length();
    private static final int NAME_WIDTH = 30;
    private static final String NO_MARK = "    ";

    private Report() {}

    static void progress(Folder folder, String state) {
        Step step = folder.step();
        show(capitalize(step + "  ") + Columns.pad(step.text("name"), NAME_WIDTH) + state);
    }

    static String count(Folder folder, Verdict verdict) {
        if (verdict.failedTest().isEmpty()) {
            return WORDS.text("state.notCompiled");
        }
        List<Integer> stages = folder.step().stages();
        return verdict.passed().equals(stages)
                ? WORDS.text("state.earlierFails")
                : WORDS.text("state.count", verdict.passed().size(), stages.size());
    }

    static void created(Folder folder, boolean fromOwnWork) {
        Step step = folder.step();
        paragraph(step.previous()
                .map(previous -> WORDS.text(fromOwnWork ? "created.fromYours" : "created.fromOurs", folder, previous))
                .orElse(WORDS.text("created", folder)));
        paragraph(WORDS.text(step.isIncidents() ? "created.toFix" : "created.toWrite"));
        step.toWrite()
                .forEach(file -> show(
                        "  " + step.shown(folder.sources().resolve("tinyjedis").resolve(file))));
        if (!step.given().isEmpty()) {
            paragraph(WORDS.text("created.given", String.join(", ", step.given())));
        }
        paragraph(step.text("note"));
        System.out.println();
    }

    static void verdict(Folder folder, Verdict verdict, int hint) {
        Step step = folder.step();
        Optional<StageTest> failed = verdict.failedTest();
        if (verdict.isSolved() || failed.isPresent()) {
            stages(step, verdict);
        }
        if (!verdict.shown().isEmpty()) {
            scene(
                    verdict.isSolved()
                            ? WORDS.text("pauses")
                            : step.exhibitHeading(verdict.passed().size()));
            showWithinWidth(verdict.shown());
        }
        if (verdict.isSolved() && step.isIncidents()) {
            fixed(step);
        } else if (verdict.isSolved()) {
            solved(step, verdict);
        } else {
            failure(verdict);
            failed.ifPresent(test -> hint(test.step(), test.stage(), hint));
            if (failed.isPresent() && step.isIncidents() && step.onlyStage().isEmpty()) {
                paragraph(WORDS.text("incidents.pick", failed.get().stage()));
            }
        }
    }

    /** No stage is listed, because only one test was run. */
    static void retried(Optional<Verdict.Failure> failure, int hint) {
        if (failure.isEmpty()) {
            paragraph(WORDS.text("retry.passes"));
            System.out.println();
            return;
        }
        Optional<StageTest> test = failure.get().test();
        test.ifPresent(it -> alert(WORDS.text("stages.fail") + "  " + WORDS.text("retry.fails")));
        explain(failure.get());
        test.ifPresent(it -> hint(it.step(), it.stage(), hint));
    }

    static void stalled(StageTest test, String stall) {
        paragraph(WORDS.text("retry.running", test.sentence()));
        showWithinWidth(stall);
        System.out.println();
    }

    private static void stages(Step step, Verdict verdict) {
        for (int stage : step.stages()) {
            String title = stage + "  " + step.text(stage + ".title");
            boolean wasRun = step.isIncidents() || stage <= verdict.passed().size() + 1;
            if (wasRun) {
                marked(verdict.passed().contains(stage), title);
            } else {
                show(NO_MARK + "  " + title);
            }
        }
        if (verdict.passed().equals(step.stages())) {
            for (Step earlier : step.stepsToCheck().stream().skip(1).toList()) {
                boolean fails = verdict.failedTest().map(StageTest::step).equals(Optional.of(earlier));
                marked(!fails, "   " + WORDS.text("stages.earlier", earlier));
                if (fails) {
                    return;
                }
            }
        }
    }

    private static void marked(boolean passes, String title) {
        if (passes) {
            show(WORDS.text("stages.pass") + "  " + title);
        } else {
            alert(WORDS.text("stages.fail") + "  " + title);
        }
    }

    private static void solved(Step step, Verdict verdict) {
        scene(capitalize(WORDS.text("solved", step)));
        if (step.isLast()) {
            showWithinWidth(verdict.race());
            paragraph(WORDS.text("solved.noProof"));
            System.out.println();
        }
        paragraph(WORDS.text(step.isLast() ? "solved.speed" : "solved.demo", step.command()));
        if (step.name().equals(Step.FIRST_WITH_A_CLIENT)) {
            paragraph(WORDS.text("solved.cli", step.command()));
        }
        paragraph(WORDS.text("solved.readOn", step.shown(step.lesson())));
        step.next()
                .ifPresent(next -> paragraph(WORDS.text(
                        next.isNumbered() ? "solved.next" : "solved.bonus",
                        step.shown(next.lesson()),
                        next.command())));
    }

    private static void fixed(Step step) {
        scene(step.onlyStage().map(stage -> WORDS.text("fixed.one", stage)).orElse(WORDS.text("fixed.all")));
        paragraph(WORDS.text("fixed.compare", step.shown(step.lesson())));
        paragraph(
                step.onlyStage().isPresent()
                        ? WORDS.text("fixed.others", step.command())
                        : WORDS.text("solved.noProof"));
    }

    static void failure(Verdict verdict) {
        verdict.failure().ifPresent(Report::explain);
    }

    private static void explain(Verdict.Failure failure) {
        scene(failure.heading());
        showWithinWidth(failure.explanation());
    }

    private static void showWithinWidth(String text) {
        text.lines().forEach(line -> show(String.join("\n", Columns.wrap(Bytes.printable(line), WIDTH)) + "\n"));
    }

    private static void hint(Step step, int stage, int level) {
        if (level > 0) {
            scene(WORDS.text(level == 1 ? "hint.first" : "hint.second"));
            paragraph(step.text(level == 1 ? stage + ".nudge" : stage + ".approach"));
        }
        if (level < 2) {
            System.out.println();
            paragraph(WORDS.text(level == 0 ? "hint.offer" : "hint.offerMore"));
        }
    }

    static void played(Verdict verdict) {
        showWithinWidth(verdict.shown());
        failure(verdict);
    }

    static void notSolvedYet(Folder folder, Verdict verdict) {
        scene(capitalize(WORDS.text("unsolved", folder.step(), count(folder, verdict))));
        paragraph(WORDS.text("unsolved.details", folder.step().command()));
    }
}
