package tinyjedis.exercises;

import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;
import static tinyjedis.lab.narration.Narrator.show;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.ThrowawayRedis;

/** Takes "my1" to "my5", and runs in the course's root folder. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Exercise exercise = Exercise.ALL.get(Integer.parseInt(args[0].substring("my".length())) - 1);
        Narrator.title("Exercise " + exercise.step());
        boolean solved = false;
        try {
            solved = check(exercise, Path.of(""));
        } catch (LabException | IOException | ClassNotFoundException e) {
            Narrator.complain(e instanceof LabException ? "" + e.getMessage() : "The exercise could not run: " + e);
        }
        // Also ends any thread that a wrong answer left running.
        System.exit(solved ? 0 : 1);
    }

    private static boolean check(Exercise exercise, Path course) throws IOException, ClassNotFoundException {
        Path work = course.resolve("my-work").resolve("step" + exercise.step());
        if (Starter.create(exercise, course, work)) {
            say("Created %s: this step's client, with blanks for you to fill. Each has a hint.", work);
        }
        say("Your file: %s", work.resolve(Exercise.SOURCES).resolve(exercise.file()));
        say("The tests: %s", exercise.testFile(course));

        Path classes = work.resolve("target").resolve("checked");
        FileUtils.deleteDirectory(classes.toFile());
        Files.createDirectories(classes);
        List<String> errors = Build.compile(exercise, course, work, classes);
        boolean solved = false;
        if (errors.isEmpty()) {
            ThrowawayRedis.forTest(); // so that the want of a server is not blamed on the reader's code
            System.out.println();
            URLClassLoader loader =
                    new URLClassLoader(new URL[] {classes.toUri().toURL()});
            Thread.currentThread().setContextClassLoader(loader);
            solved = new Checker(exercise, course).passes(loader);
        } else {
            scene("Your code does not compile");
            errors.stream().limit(3).forEach(error -> show(error));
        }
        if (solved) {
            say("Now compare yours with %s.", exercise.solution(course).resolve(exercise.file()));
        } else {
            say("Edit your file and run the same command again. Maven's [ERROR] lines add nothing to this.\n");
        }
        return solved;
    }
}
