package tinyjedis.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.ChildJvm;
import tinyjedis.lab.threads.Wait;

/** A running {@link Worker}. Only a process of its own can be stopped whatever the reader's code does. */
final class WorkerProcess implements AutoCloseable {
    /** After this the conductor calls a thread hung, and can still say on which line. */
    private static final Duration HANG = Duration.ofSeconds(2);

    private static final String ENDED = "";

    private final Process process;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

    WorkerProcess(Path classes, Endpoint redis) throws IOException {
        ProcessBuilder jvm = ChildJvm.of(
                Worker.class,
                String.valueOf(redis.port()),
                "-cp",
                classes + File.pathSeparator + System.getProperty("java.class.path"),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData", // a JVM that is killed would leave that file behind
                "-Dlab.deadlineSeconds=" + HANG.toSeconds());
        process = jvm.redirectErrorStream(false)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Thread listener = new Thread(this::listen, "worker's answers");
        listener.setDaemon(true);
        listener.start();
    }

    private void listen() {
        try {
            process.inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(Worker.ANSWER))
                    .forEach(line -> answers.add(line.substring(Worker.ANSWER.length())));
        } catch (UncheckedIOException e) {
            // close() has closed the stream.
        } finally {
            answers.add(ENDED);
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    JsonObject ask(String request) throws IOException, InterruptedException {
        process.outputWriter(UTF_8).append(request).append('\n').flush();
        String line = answers.poll(Wait.DEADLINE.toSeconds(), SECONDS);
        if (line == null) {
            close();
            throw Trouble.inCode(
                    "The code hangs",
                    "There was no answer in %s s, so the run was stopped. Look at the constructors and at close()."
                            .formatted(Wait.DEADLINE.toSeconds()));
        }
        if (line.equals(ENDED)) {
            process.waitFor(HANG.toSeconds(), SECONDS);
            close();
            throw Trouble.inCode(
                    "The code ended its JVM",
                    "The exit code was %s. Does it call System.exit?".formatted(process.exitValue()));
        }
        JsonObject envelope = JsonParser.parseString(line).getAsJsonObject();
        if (envelope.get("isSpent").getAsBoolean()) {
            close();
        }
        return envelope.getAsJsonObject("answer");
    }

    @Override
    public void close() {
        process.destroyForcibly()
                .onExit()
                .orTimeout(Wait.DEADLINE.toSeconds(), SECONDS)
                .join();
    }
}
