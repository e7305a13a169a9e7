package tinyjedis.exercises;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.capitalize;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import tinyjedis.lab.narration.Narrator;

/** Everything that the checker says to the reader. */
final class Report {
    private static final int WIDTH = Narrator.WIDTH - Narrator.INDENT.length();

    private Report() {}

    static void progress(Folder folder, String state) {
        Step step = folder.step();
        show(capitalize(step + "  ") + StringUtils.rightPad(step.text("name"), 30) + state);
    }

    static String count(Folder folder, Verdict verdict) {
        if (verdict.failedTest().isEmpty()) {
            return "does not compile";
        }
        return verdict.passed() == folder.step().stages()
                ? "an earlier step's stage fails"
                : verdict.passed() + " of " + folder.step().stages() + " stages pass";
    }

    static void created(Folder folder, boolean fromOwnWork) {
        Step step = folder.step();
        if (step.previous().isEmpty()) {
            say("Created %s.", folder);
        } else if (fromOwnWork) {
            say("Created %s from your own %s.", folder, step.previous().get());
        } else {
            say(
                    "Created %s from the course's %s, because yours is not solved. To build on your own instead, solve"
                            + " it, delete %1$s and run this again.",
                    folder, step.previous().get());
        }
        say("Yours to write, with a contract above each signature:");
        step.toWrite()
                .forEach(file -> show(
                        "  " + step.shown(folder.sources().resolve("tinyjedis").resolve(file))));
        if (!step.given().isEmpty()) {
            say("Given to you, complete: %s.", String.join(", ", step.given()));
        }
        say("%s", step.text("note"));
        System.out.println();
    }

    static void verdict(Folder folder, Verdict verdict, int hint) throws IOException {
        Step step = folder.step();
        Optional<StageTest> failed = verdict.failedTest();
        if (verdict.isSolved() || failed.isPresent()) {
            stages(step, verdict);
        }
        if (verdict.isSolved()) {
            if (!verdict.shown().isEmpty()) {
                scene("Some schedules were counted as impossible because of a pause");
                verdict.shown().lines().forEach(Report::showWithinWidth);
            }
            solved(step);
            return;
        }
        if (!verdict.shown().isEmpty()) {
            scene("Stage 1 passes: your own client has the bug, as it should");
            show(verdict.shown());
        }
        failure(verdict);
        askedSince(folder, failed.map(StageTest::step).orElse(step));
        failed.ifPresent(test -> hint(test.step(), test.stage(), hint));
    }

    /** A folder that once passed may fail now, so say what the stages have gained since it was made. */
    private static void askedSince(Folder folder, Step failing) throws IOException {
        String gained = IntStream.range(folder.version(), Folder.VERSION)
                .mapToObj(version -> failing.text("sinceVersion" + version))
                .collect(joining(" "));
        if (!gained.isBlank()) {
            scene("This folder is from an earlier version of the course");
            say("It is checked as it is. %s", gained.strip());
        }
    }

    private static void stages(Step step, Verdict verdict) {
        for (int stage = 1; stage <= step.stages(); stage++) {
            String mark = stage <= verdict.passed() ? "pass" : stage == verdict.passed() + 1 ? "FAIL" : "    ";
            show(mark + "  " + stage + "  " + step.text(stage + ".title"));
        }
        if (step.stepsToCheck().size() > 1 && verdict.passed() == step.stages()) {
            String earlier = step.text("recheck").replace(" ", " and step ");
            show((verdict.isSolved() ? "pass" : "FAIL") + "     The tests of step " + earlier + ", on this folder");
        }
    }

    private static void solved(Step step) {
        scene(capitalize(step + " is solved"));
        say("See your code run: %s -Ddemo", step.command());
        say(
                "Now read the rest of %s, after \"Write it yourself\". It explains the course's own answer, and what"
                        + " the stages did not ask.",
                step.shown(step.lesson()));
        step.next().ifPresent(next -> {
            say("%s: read %s", next.isNumbered() ? "Then" : "There is also a bonus", step.shown(next.lesson()));
            say("and run %s", next.command());
        });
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
        verdict.shown().lines().forEach(Report::showWithinWidth);
        failure(verdict);
    }

    static void notSolvedYet(Folder folder, Verdict verdict) {
        scene(capitalize(folder.step() + " is not solved yet: ") + count(folder, verdict));
        say("For the details: %s", folder.step().command());
    }
}
