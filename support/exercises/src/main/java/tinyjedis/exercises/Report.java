package tinyjedis.exercises;

import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import tinyjedis.exercises.exam.StageTest;
import tinyjedis.lab.narration.Narrator;

/** Everything that the checker says to the reader. */
final class Report {
    private static final int WIDTH = Narrator.WIDTH - Narrator.INDENT.length();

    private Report() {}

    static void progress(Folder folder, String state) {
        Step step = folder.step();
        show("Step " + step.number() + "  " + StringUtils.rightPad(step.text("name"), 30) + state);
    }

    static String count(Folder folder, Verdict verdict) {
        if (verdict.failure().flatMap(Verdict.Failure::test).isEmpty()) {
            return "does not compile";
        }
        return verdict.passed() == folder.step().stages()
                ? "an earlier step's stage fails"
                : verdict.passed() + " of " + folder.step().stages() + " stages pass";
    }

    static void created(Folder folder, boolean fromOwnWork) {
        Step step = folder.step();
        int previous = step.number() - 1;
        if (previous == 0) {
            say("Created %s.", folder);
        } else if (fromOwnWork) {
            say("Created %s from your own step %d.", folder, previous);
        } else {
            say(
                    "Created %s from the course's step %d, as you have no solved step %2$d. To build on your own"
                            + " instead, solve that, delete %1$s and run this again.",
                    folder, previous);
        }
        say("Yours to write, with a contract above each signature:");
        step.toWrite()
                .forEach(file -> show(
                        "  " + step.shown(folder.sources().resolve("tinyjedis").resolve(file))));
        if (!step.given().isEmpty()) {
            say("Given whole: %s.", String.join(", ", step.given()));
        }
        say("%s", step.text("note"));
        System.out.println();
    }

    static void verdict(Folder folder, Verdict verdict, int hint) throws IOException {
        Step step = folder.step();
        Optional<StageTest> failed = verdict.failure().flatMap(Verdict.Failure::test);
        if (verdict.isSolved() || failed.isPresent()) {
            stages(step, verdict);
        }
        if (verdict.isSolved()) {
            solved(step);
            return;
        }
        // Once the reader has begun to write, the exhibit would be taken for their failure.
        boolean isUnwritten = verdict.failure().orElseThrow().explanation().matches("(?s).*not\\s+written\\s+yet.*");
        if (!verdict.exhibit().isEmpty() && isUnwritten) {
            scene("Stage 1 passes: your own client has the bug, as it should");
            show(verdict.exhibit());
        }
        failure(verdict);
        if (folder.isOlder()) {
            scene("This folder is from an earlier version of the course");
            say("It is checked as it is. %s", step.text("older"));
        }
        if (failed.isPresent()) {
            hint(step.other(failed.get().step()), failed.get().stage(), hint);
        }
    }

    private static void stages(Step step, Verdict verdict) {
        for (int stage = 1; stage <= step.stages(); stage++) {
            String mark = stage <= verdict.passed() ? "pass" : stage == verdict.passed() + 1 ? "FAIL" : "    ";
            show(mark + "  " + stage + "  " + step.text(stage + ".title"));
        }
        if (step.stepsToCheck().size() > 1 && verdict.passed() == step.stages()) {
            show((verdict.isSolved() ? "pass" : "FAIL") + "     What you carried over from earlier steps still works");
        }
    }

    private static void solved(Step step) {
        scene("Step " + step.number() + " is solved");
        say("See your code run: mvn -q -Dstep=my%d -Ddemo", step.number());
        say("Compare it with %s", step.shown(step.solution()));
        if (step.number() < Step.LAST) {
            say(
                    "Next: read %s",
                    step.shown(step.other(step.number() + 1).module().resolve("README.md")));
            say("and run mvn -q -Dstep=my%d", step.number() + 1);
        }
    }

    static void failure(Verdict verdict) {
        verdict.failure().ifPresent(failure -> {
            scene(WordUtils.wrap(failure.heading(), Narrator.WIDTH, "\n", true));
            failure.explanation().lines().forEach(Report::showWithinWidth);
        });
    }

    private static void showWithinWidth(String line) {
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        String wrapped = indent + WordUtils.wrap(line.strip(), WIDTH - indent.length(), "\n" + indent, true);
        show((line.length() <= WIDTH ? line : wrapped) + "\n");
    }

    private static void hint(Step step, int stage, int level) {
        if (level > 0) {
            scene(level == 1 ? "A nudge" : "The approach");
            say("%s", step.text(stage + (level == 1 ? ".nudge" : ".approach")));
        }
        if (level < 2) {
            System.out.println();
            say(level == 0 ? "Add -Dhint for a nudge, or -Dwatch to check on every save." : "-Dhint=2 says more.");
        }
    }

    static void played(Verdict verdict) {
        verdict.exhibit().lines().forEach(Report::showWithinWidth);
        failure(verdict);
    }

    static void notSolvedYet(Folder folder, Verdict verdict) {
        scene("Step " + folder.step().number() + " is not solved yet: " + count(folder, verdict));
        say("For the details: mvn -q -Dstep=my%d", folder.step().number());
    }
}
