package tinyjedis.exercises;

import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import tinyjedis.exercises.exam.StageTest;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.server.Endpoint;

/** Does what the command line asks, on the right step. */
final class Track {
    private static final Duration GLANCE = Duration.ofMillis(100);

    private final Options options;
    private final Checker checker;
    private final Progress progress;

    Track(Options options, Checker checker) {
        this.options = options;
        this.checker = checker;
        progress = new Progress(checker);
    }

    /** Says whether the step is solved. When watching, it never returns. */
    boolean follow() throws IOException, InterruptedException {
        Folder folder = choose();
        while (true) {
            open(folder);
            String checked = folder.fingerprint();
            boolean solved = visit(folder);
            if (!options.watch()) {
                return solved;
            }
            if (solved
                    && options.step().isEmpty()
                    && choose().step().number() != folder.step().number()) {
                folder = firstUnsolved();
                continue;
            }
            scene("Watching " + folder + ". Save a file to check again. Ctrl-C stops.");
            checker.warmUp();
            awaitSave(folder, checked);
        }
    }

    /** Polls, because the JDK's WatchService takes seconds to notice a change on macOS. */
    private static void awaitSave(Folder folder, String checked) throws InterruptedException {
        String seen = checked;
        String before;
        do {
            Thread.sleep(GLANCE.toMillis());
            before = seen;
            seen = folder.fingerprint();
        } while (seen.equals(checked) || !seen.equals(before)); // a save may take more than one write
    }

    private Folder choose() throws IOException, InterruptedException {
        if (options.step().isPresent()) {
            return folder(options.step().get());
        }
        Narrator.title("Your own Jedis");
        for (int number = 1; number <= Step.LAST; number++) {
            Folder folder = folder(number);
            if (progress.isSolved(folder)) {
                Report.progress(folder, "solved");
            } else {
                Report.progress(folder, folder.exists() ? Report.count(folder, progress.verdict(folder)) : "not begun");
            }
        }
        return firstUnsolved();
    }

    private Folder firstUnsolved() throws IOException, InterruptedException {
        int number = 1;
        while (number < Step.LAST && progress.isSolved(folder(number))) {
            number++;
        }
        return folder(number);
    }

    private Folder folder(int number) {
        return new Folder(new Step(options.course(), number));
    }

    private void open(Folder folder) throws IOException, InterruptedException {
        Step step = folder.step();
        if (!options.schedule().isEmpty() && step.text("shared").isEmpty()) {
            throw new LabException("-Dschedule plays on your lock or your pool: give -Dstep=my4 or -Dstep=my5.");
        }
        Narrator.title("Your step " + step.number() + ": " + step.text("name"));
        if (!folder.exists()) {
            boolean fromOwnWork = step.number() > 1 && progress.isSolved(folder(step.number() - 1));
            folder.create(fromOwnWork);
            Report.created(folder, fromOwnWork);
        }
    }

    private boolean visit(Folder folder) throws IOException, InterruptedException {
        if (options.demo()) {
            say(
                    "The course's demo follows, played on your classes. %s",
                    folder.step().text("demo"));
            checker.demo(folder).ifPresent(Report::failure);
        } else if (!options.schedule().isEmpty()) {
            Report.played(checker.play(folder, Schedule.parse(options.schedule())));
        } else {
            return check(folder);
        }
        boolean solved = progress.isSolved(folder);
        if (!solved) {
            Report.notSolvedYet(folder, progress.verdict(folder));
        }
        return solved;
    }

    private boolean check(Folder folder) throws IOException, InterruptedException {
        Verdict verdict = progress.verdict(folder);
        Report.verdict(folder, verdict, options.hint());
        Optional<StageTest> failed = verdict.failure().flatMap(Verdict.Failure::test);
        if (options.debugPort() > 0 && failed.isPresent()) {
            scene("That test will run again when a debugger attaches to " + Endpoint.LOOPBACK + ":"
                    + options.debugPort());
            boolean passed =
                    checker.debug(folder, failed.get(), options.debugPort()).isSolved();
            say("Under the debugger it %s.", passed ? "passed" : "failed too");
        } else if (options.debugPort() > 0) {
            say("No test fails, so there is none to debug.");
        }
        return verdict.isSolved();
    }
}
