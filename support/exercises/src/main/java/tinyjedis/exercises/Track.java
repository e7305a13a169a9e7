package tinyjedis.exercises;

import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.server.Endpoint;

/** Does what the command line asks, on the right step. */
final class Track {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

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
            if (solved && options.step().isEmpty() && !choose().equals(folder)) {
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
            Thread.sleep(POLL_INTERVAL.toMillis());
            before = seen;
            seen = folder.fingerprint();
        } while (seen.equals(checked) || !seen.equals(before)); // a save may take more than one write
    }

    private Folder choose() throws IOException, InterruptedException {
        if (options.step().isPresent()) {
            return new Folder(Step.named(options.step().get(), options.course()));
        }
        Narrator.title("Your own Jedis");
        for (Step step : Step.numbered(options.course())) {
            Folder folder = new Folder(step);
            if (progress.isSolved(folder)) {
                Report.progress(folder, "solved");
            } else {
                Report.progress(folder, folder.exists() ? Report.count(folder, progress.verdict(folder)) : "not begun");
            }
        }
        return firstUnsolved();
    }

    /** The last one, if all are solved. */
    private Folder firstUnsolved() throws IOException, InterruptedException {
        List<Step> steps = Step.numbered(options.course());
        int index = 0;
        while (index < steps.size() - 1 && progress.isSolved(new Folder(steps.get(index)))) {
            index++;
        }
        return new Folder(steps.get(index));
    }

    private void open(Folder folder) throws IOException, InterruptedException {
        Step step = folder.step();
        if (!options.schedule().isEmpty() && step.text("shared").isEmpty()) {
            throw new LabException("-Dschedule plays on your lock or your pool: give -Dstep=my4 or -Dstep=my5.");
        }
        Narrator.title("Your " + step.toString().replace("the ", "") + ": " + step.text("name"));
        if (!folder.exists()) {
            boolean fromOwnWork = step.previous().isPresent()
                    && progress.isSolved(new Folder(step.previous().get()));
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
        Optional<StageTest> failed = verdict.failedTest();
        if (options.debugPort() > 0 && failed.isPresent()) {
            scene("That test will run again when a debugger attaches to " + Endpoint.LOOPBACK + ":"
                    + options.debugPort());
            boolean passed = checker.debug(folder, failed.get(), options.debugPort());
            say("Under the debugger it %s.", passed ? "passed" : "failed too");
        } else if (options.debugPort() > 0) {
            say("No test fails, so there is none to debug.");
        }
        return verdict.isSolved();
    }
}
