package tinyjedis.exercises;

import static tinyjedis.exercises.Report.WORDS;
import static tinyjedis.lab.narration.Narrator.paragraph;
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
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final Options options;
    private final Checker checker;
    private final Progress progress;
    /** When watching, the next save gets this test first. */
    private Optional<StageTest> lastFailed = Optional.empty();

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
            scene(WORDS.text("watching", folder));
            checker.close();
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
            return new Folder(options.step().get());
        }
        Narrator.title(WORDS.text("title.course"));
        for (Step step : Step.numbered(options.course())) {
            Folder folder = new Folder(step);
            if (progress.isSolved(folder)) {
                Report.progress(folder, WORDS.text("state.solved"));
            } else if (folder.exists()) {
                Report.progress(folder, Report.count(folder, progress.verdict(folder)));
            } else {
                Report.progress(folder, WORDS.text("state.notBegun"));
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
        if (!options.schedule().isEmpty() && !step.isAboutSharing()) {
            throw new LabException(WORDS.text("options.schedule"));
        }
        if (options.cli() && !step.hasClient()) {
            throw new LabException(WORDS.text("options.cli"));
        }
        Narrator.title(step.title());
        if (!folder.exists()) {
            boolean fromOwnWork = step.previous().isPresent()
                    && progress.isSolved(new Folder(step.previous().get()));
            folder.create(fromOwnWork);
            lastFailed = Optional.empty();
            Report.created(folder, fromOwnWork);
        }
    }

    private boolean visit(Folder folder) throws IOException, InterruptedException {
        if (options.demo()) {
            paragraph(WORDS.text("demo.follows"));
            folder.step().text("demo").lines().forEach(Narrator::paragraph);
            checker.demo(folder).ifPresent(Report::failure);
        } else if (options.cli()) {
            paragraph(WORDS.text("cli.follows"));
            checker.cli(folder).ifPresent(Report::failure);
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
        if (failsAgain(folder)) {
            return false;
        }
        Verdict verdict = progress.verdict(folder);
        Report.verdict(folder, verdict, options.hint());
        Optional<StageTest> failed = verdict.failedTest();
        lastFailed = failed;
        if (!verdict.isSolved() && !options.watch()) {
            paragraph(WORDS.text("watch.offer"));
        }
        if (options.debugPort() > 0 && failed.isPresent()) {
            scene(WORDS.text("debug.waiting", Endpoint.LOOPBACK, options.debugPort()));
            boolean passed = checker.debug(folder, failed.get(), options.debugPort());
            paragraph(WORDS.text(passed ? "debug.passed" : "debug.failed"));
        } else if (options.debugPort() > 0) {
            paragraph(WORDS.text("debug.nothing"));
        }
        return verdict.isSolved();
    }

    /** Reports at once if the test that failed last time still does. A reader may fix the incidents in any order. */
    private boolean failsAgain(Folder folder) throws IOException, InterruptedException {
        Step step = folder.step();
        boolean isAnyOrder = step.isIncidents() && step.onlyStage().isEmpty();
        if (lastFailed.isEmpty() || isAnyOrder || options.debugPort() > 0) {
            return false;
        }
        StageTest test = lastFailed.get();
        Optional<Verdict.Failure> failure = checker.retry(folder, test, stall -> Report.stalled(test, stall));
        Report.retried(failure, options.hint());
        return failure.isPresent();
    }
}
