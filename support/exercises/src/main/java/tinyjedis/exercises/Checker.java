package tinyjedis.exercises;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.exercises.exam.Exam;
import tinyjedis.exercises.exam.ReadersClasses;
import tinyjedis.exercises.exam.StageTest;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.server.Endpoint;

/** Compiles a folder and runs it, in another JVM: against the stages, a schedule or the demo. */
final class Checker implements AutoCloseable {
    private static final int DEMO_SECONDS = 30;

    private final List<String> serverFlags;
    private final Path scratch = Files.createTempDirectory("tinyjedis-check-");
    private @Nullable ExamRoom warmRoom;

    Checker(List<String> serverFlags) throws IOException {
        this.serverFlags = serverFlags;
        Runtime.getRuntime().addShutdownHook(new Thread(this::leave));
    }

    /** A demo, or a JVM that awaits its debugger, would not notice that we have gone. */
    private void leave() {
        ProcessHandle.current().children().forEach(ProcessHandle::destroy);
        FileUtils.deleteQuietly(scratch.toFile());
    }

    /** Starts the next check's JVM now, so that the check need not wait for it. */
    ExamRoom warmUp() throws IOException {
        if (warmRoom == null) {
            warmRoom = new ExamRoom(serverFlags);
        }
        return warmRoom;
    }

    Verdict check(Folder folder) throws IOException, InterruptedException {
        List<String> classes = new ArrayList<>();
        for (Step step : folder.step().stepsToCheck()) {
            for (Path file : step.stageTests()) {
                String name = FilenameUtils.removeExtension(
                        step.tests().relativize(file).toString());
                classes.add(step.number() + ":" + name.replace(File.separatorChar, '.'));
            }
        }
        return run(folder, Exam.STAGES + " " + String.join(" ", classes));
    }

    /** What was played is the verdict's exhibit. */
    Verdict play(Folder folder, Schedule schedule) throws IOException, InterruptedException {
        return run(folder, Exam.SCHEDULE + " " + folder.step().text("shared") + " " + schedule);
    }

    /** Runs one test again, once a debugger has attached, with no deadline in the way. */
    Verdict debug(Folder folder, StageTest test, int port) throws IOException, InterruptedException {
        close();
        List<String> flags = new ArrayList<>(serverFlags);
        flags.add("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=" + Endpoint.LOOPBACK + ":" + port);
        flags.add("-Dlab.deadlineSeconds=" + Duration.ofDays(1).toSeconds());
        warmRoom = new ExamRoom(flags);
        return run(folder, Exam.ONE_TEST + " " + test);
    }

    private Verdict run(Folder folder, String task) throws IOException, InterruptedException {
        ExamRoom room = warmUp();
        Build build = newBuild(folder);
        Optional<Verdict> notCompiled = build.withTests();
        if (notCompiled.isPresent()) {
            return notCompiled.get();
        }
        try {
            return room.sit(folder.step(), build.output(), task);
        } finally {
            close();
        }
    }

    /** Empty unless the demo cannot be compiled. It prints for itself. */
    Optional<Verdict> demo(Folder folder) throws IOException, InterruptedException {
        Build build = newBuild(folder);
        Optional<Verdict> notCompiled = build.withDemo();
        if (notCompiled.isEmpty()) {
            List<String> flags = new ArrayList<>(serverFlags);
            flags.add("-DreadersClient=true");
            List<Path> classes = Stream.of(ReadersClasses.COURSES, ReadersClasses.READERS)
                    .map(build.output()::resolve)
                    .toList();
            await(ExamRoom.java(flags, classes, "tinyjedis.demo.Main")
                    .inheritIO()
                    .start());
        }
        return notCompiled;
    }

    private static void await(Process demo) throws InterruptedException {
        if (!demo.waitFor(DEMO_SECONDS, TimeUnit.SECONDS)) {
            demo.descendants().forEach(ProcessHandle::destroyForcibly);
            demo.destroyForcibly();
            Narrator.complain("The demo had not ended after " + DEMO_SECONDS + " s, and was stopped.");
        }
    }

    private Build newBuild(Folder folder) throws IOException {
        FileUtils.cleanDirectory(scratch.toFile());
        return new Build(folder, scratch);
    }

    /** Ends the JVM that is waiting or has just been used. The checker itself can go on. */
    @Override
    public void close() {
        if (warmRoom != null) {
            warmRoom.close();
            warmRoom = null;
        }
    }
}
