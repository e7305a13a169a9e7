package tinyjedis.playground;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import tinyjedis.exercises.Javac;
import tinyjedis.lab.server.Endpoint;

/** Keeps each folder compiled as it now is, with a worker that runs it. */
final class Backstage implements AutoCloseable {
    private static final String TASKS = "support/playground/src/main/java/tinyjedis/playground/Tasks.java";

    private record Build(Map<Path, String> sources, List<Javac.Problem> problems) {}

    private record Source(String path, String text) {}

    private final Path course;
    private final Endpoint redis;
    private final Path classes;
    private final Map<Folder, Build> builds = new EnumMap<>(Folder.class);
    private final Map<Folder, WorkerProcess> workers = new ConcurrentHashMap<>();

    /** All runs use the same keys, so they take turns. It is fair, so that one tab's map does not starve another. */
    private final Lock oneRun = new ReentrantLock(true);

    Backstage(Path course, Endpoint redis) throws IOException {
        this.course = course.toAbsolutePath();
        this.redis = redis;
        classes = Files.createTempDirectory("tinyjedis-playground-");
    }

    List<Share> shares() {
        return Arrays.stream(Share.values())
                .filter(share -> share.folder.existsIn(course))
                .toList();
    }

    /** The position after the query's moves, and the sources that its stacks point into. */
    JsonObject position(String query) throws IOException, InterruptedException {
        return ask("position", query);
    }

    JsonObject map(String query) throws IOException, InterruptedException {
        return ask("map", query);
    }

    private JsonObject ask(String question, String query) throws IOException, InterruptedException {
        Folder folder = Setup.parse(query).share().folder;
        if (!folder.existsIn(course)) {
            throw Trouble.inAddress("There is no " + folder + " in this copy of the course.");
        }
        oneRun.lockInterruptibly();
        try {
            Build build = build(folder);
            if (!build.problems().isEmpty()) {
                throw Trouble.inCode(
                        folder + " does not compile",
                        build.problems().stream().limit(3).map(Object::toString).collect(joining("\n\n")));
            }
            JsonObject answer = worker(folder).ask(question + "?" + query);
            if (answer.has("position")) {
                answer.add("sources", Json.GSON.toJsonTree(sourcesByName(build)));
            }
            return answer;
        } finally {
            oneRun.unlock();
        }
    }

    private Build build(Folder folder) throws IOException {
        Map<Path, String> sources = folder.read(course);
        Build build = builds.get(folder);
        if (build == null || !build.sources().equals(sources)) {
            WorkerProcess outdated = workers.remove(folder);
            if (outdated != null) {
                outdated.close();
            }
            FileUtils.deleteDirectory(classesOf(folder).toFile());
            build = new Build(sources, Javac.compile(new ArrayList<>(sources.keySet()), classesOf(folder)));
            builds.put(folder, build);
        }
        return build;
    }

    private WorkerProcess worker(Folder folder) throws IOException {
        WorkerProcess worker = workers.get(folder);
        if (worker == null || !worker.isAlive()) {
            worker = new WorkerProcess(classesOf(folder), redis);
            workers.put(folder, worker);
        }
        return worker;
    }

    private Path classesOf(Folder folder) {
        return classes.resolve(folder.name());
    }

    private Map<String, Source> sourcesByName(Build build) throws IOException {
        Map<Path, String> texts = new HashMap<>(build.sources());
        texts.put(course.resolve(TASKS), Folder.text(course.resolve(TASKS)));
        Map<String, Source> sources = new HashMap<>();
        texts.forEach((file, text) -> sources.put(
                file.getFileName().toString(),
                new Source(
                        FilenameUtils.separatorsToUnix(course.relativize(file).toString()), text)));
        return sources;
    }

    @Override
    public void close() {
        workers.values().forEach(WorkerProcess::close); // ends a run that is under way
        oneRun.lock();
        try {
            workers.values().forEach(WorkerProcess::close);
            FileUtils.deleteQuietly(classes.toFile());
        } finally {
            oneRun.unlock();
        }
    }
}
