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
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Language;
import tinyjedis.lab.Words;
import tinyjedis.lab.harness.Javac;
import tinyjedis.lab.harness.WorkerProcess;
import tinyjedis.lab.server.Endpoint;

/** Keeps one folder compiled as it now is, and running in a JVM of its own, under {@link WorkerMain}. */
final class Worker implements AutoCloseable {
    private static final Words WORDS = new Words("playground");

    /** After this the conductor calls a thread hung, and can still say on which line. */
    private static final int HANG_SECONDS = 2;

    /** A game of 40 moves, on code that sleeps in each, takes a good part of this. */
    private static final Duration NO_ANSWER = Duration.ofMinutes(1);

    private record Source(String path, String text) {}

    private final Folder folder;
    private final Path course;
    private final Path classes;
    private final Path wiringClasses;
    private final Endpoint redis;

    /** Fair, so that one tab's map does not starve another tab. */
    private final Lock oneRequest = new ReentrantLock(true);

    private Map<Path, String> compiled = Map.of();
    private Optional<Trouble> errors = Optional.empty();
    private Language languageOfErrors = Language.ENGLISH;
    private volatile @Nullable WorkerProcess process;

    Worker(Folder folder, Path course, Path output, Endpoint redis) {
        this.folder = folder;
        this.course = course;
        this.redis = redis;
        classes = output.resolve("client");
        wiringClasses = output.resolve("wiring");
    }

    /** A position comes with the sources that its stacks point into. An answer's version changes with each edit. */
    JsonObject ask(String request) throws IOException, InterruptedException {
        oneRequest.lockInterruptibly();
        try {
            compileIfEdited();
            JsonObject answer = JsonParser.parseString(running().ask(Language.current() + " " + request, NO_ANSWER))
                    .getAsJsonObject();
            if (answer.remove(WorkerMain.HAS_STUCK_THREADS).getAsBoolean()) {
                stop();
            }
            if (answer.has("position")) {
                answer.add("sources", Position.JSON.toJsonTree(sourcesByName()));
            }
            answer.addProperty("version", compiled.hashCode());
            return answer;
        } catch (WorkerProcess.NoAnswer e) {
            throw new Trouble(WORDS.text("cutShort.title"), "" + e.getMessage());
        } finally {
            oneRequest.unlock();
        }
    }

    private void compileIfEdited() throws IOException {
        Map<Path, String> sources = folder.read(course);
        boolean needsOtherWords = errors.isPresent() && languageOfErrors != Language.current();
        if (!sources.equals(compiled) || needsOtherWords) {
            stop();
            errors = compile();
            compiled = sources;
            languageOfErrors = Language.current();
        }
        if (errors.isPresent()) {
            throw errors.get();
        }
    }

    private Optional<Trouble> compile() throws IOException {
        FileUtils.deleteDirectory(classes.toFile());
        Javac javac = new Javac(course);
        Optional<String> inClient = javac.compile(folder.clientFiles(course), classes);
        if (inClient.isPresent()) {
            String detail = WORDS.text("compile.advice", inClient.get());
            return Optional.of(new Trouble(WORDS.text("compile.title", folder), detail));
        }
        return javac.compileOurs(folder.wiringFiles(course), List.of(classes), wiringClasses)
                .map(error ->
                        new Trouble(WORDS.text("signature.title", folder), WORDS.text("signature.advice", error)));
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
            sources.put(file.getFileName().toString(), new Source(path, text));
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
