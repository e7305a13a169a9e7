package tinyjedis.playground;

import static org.apache.commons.io.FilenameUtils.separatorsToUnix;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.harness.Javac;
import tinyjedis.lab.harness.WorkerProcess;
import tinyjedis.lab.server.Endpoint;

/** Keeps one folder compiled as it now is, and running in a JVM of its own, under {@link WorkerMain}. */
final class Worker implements AutoCloseable {
    /** After this the conductor calls a thread hung, and can still say on which line. */
    private static final int HANG_SECONDS = 2;

    /** A game of 40 moves, on code that sleeps in each, takes a good part of this. */
    private static final Duration NO_ANSWER = Duration.ofMinutes(1);

    private static final Pattern SIDE_MATTER = Pattern.compile("A[\\s*]+side[\\s*]+matter\\.");

    private record Source(String path, String text, boolean isSideMatter) {}

    private final Folder folder;
    private final Path course;
    private final Path classes;
    private final Path wiringClasses;
    private final Endpoint redis;

    /** Fair, so that one tab's map does not starve another tab. */
    private final Lock oneRequest = new ReentrantLock(true);

    private Map<Path, String> compiled = Map.of();
    private Optional<String> errors = Optional.empty();
    private volatile @Nullable WorkerProcess process;

    Worker(Folder folder, Path course, Path output, Endpoint redis) {
        this.folder = folder;
        this.course = course;
        this.redis = redis;
        classes = output.resolve("client");
        wiringClasses = output.resolve("wiring");
    }

    /** A position comes with the sources that its stacks point into. */
    JsonObject ask(String request) throws IOException, InterruptedException {
        oneRequest.lockInterruptibly();
        try {
            compileIfEdited();
            JsonObject answer =
                    JsonParser.parseString(running().ask(request, NO_ANSWER)).getAsJsonObject();
            if (answer.remove(WorkerMain.HAS_STUCK_THREADS).getAsBoolean()) {
                stop();
            }
            if (answer.has("position")) {
                answer.add("sources", Position.JSON.toJsonTree(sourcesByName()));
            }
            return answer;
        } catch (WorkerProcess.NoAnswer e) {
            throw new Trouble("The run was cut short", "" + e.getMessage());
        } finally {
            oneRequest.unlock();
        }
    }

    private void compileIfEdited() throws IOException {
        Map<Path, String> sources = folder.read(course);
        if (!sources.equals(compiled)) {
            stop();
            FileUtils.deleteDirectory(classes.toFile());
            Javac javac = new Javac(course);
            errors = javac.compile(folder.clientFiles(course), classes);
            if (errors.isEmpty()) {
                errors = javac.compile(folder.wiringFiles(course), List.of(), List.of(classes), wiringClasses);
            }
            compiled = sources;
        }
        if (errors.isPresent()) {
            throw new Trouble(folder + " does not compile", errors.get());
        }
    }

    @SuppressWarnings("EnumOrdinal") // any distinct numbers will do
    private WorkerProcess running() throws IOException {
        WorkerProcess running = process;
        if (running == null || !running.isAlive()) {
            List<String> options = List.of(
                    "-Dlab.deadlineSeconds=" + HANG_SECONDS,
                    "-Dplayground.redisPort=" + redis.port(),
                    "-Dplayground.database=" + folder.ordinal());
            running = new WorkerProcess(WorkerMain.class, List.of(classes, wiringClasses), options);
            process = running;
        }
        return running;
    }

    private Map<String, Source> sourcesByName() {
        Map<String, Source> sources = new HashMap<>();
        compiled.forEach((file, text) -> {
            String path = separatorsToUnix(course.relativize(file).toString());
            sources.put(
                    file.getFileName().toString(),
                    new Source(path, text, SIDE_MATTER.matcher(text).find()));
        });
        return sources;
    }

    private void stop() {
        Optional.ofNullable(process).ifPresent(WorkerProcess::close);
    }

    @Override
    public void close() {
        stop(); // ends a request that is under way
        oneRequest.lock();
        try {
            stop();
        } finally {
            oneRequest.unlock();
        }
    }
}
