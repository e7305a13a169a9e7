package tinyjedis.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.lang3.StringUtils.substringAfter;
import static org.apache.commons.lang3.ThreadUtils.getAllThreads;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Map;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.race.Actor;
import tinyjedis.lab.server.Endpoint;

/** The main class of a JVM that runs one client's code. It answers each line of its input with one line of JSON. */
final class Worker {
    /** Begins an answer, to tell it from a warning that the JVM prints. */
    static final String ANSWER = "answer ";

    private record Server(String host, int port) implements Endpoint {}

    private final Endpoint redis;
    private final Jedis admin;

    private Worker(Endpoint redis) {
        this.redis = redis;
        admin = new Jedis(redis::connect);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        // What the reader's code prints goes to their terminal.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        Runnable halt = () -> Runtime.getRuntime().halt(0);
        // The end of the input says the same, but not to a main thread that is stuck in the reader's code.
        var unused = ProcessHandle.current().parent().orElseThrow().onExit().thenRun(halt);

        Worker worker = new Worker(new Server(Endpoint.LOOPBACK, Integer.parseInt(args[0])));
        for (String request; (request = requests.readLine()) != null; ) {
            Map<String, ?> answer = worker.answer(request);
            answers.println(ANSWER + Json.GSON.toJson(Map.of("answer", answer, "isSpent", hasStuckThreads())));
        }
        halt.run();
    }

    private Map<String, ?> answer(String request) {
        try {
            Setup setup = Setup.parse(substringAfter(request, "?"));
            return request.startsWith("map?")
                    ? Map.of("batch", Atlas.play(setup, () -> new Performance(setup, redis, admin)))
                    : Map.of("position", position(setup));
        } catch (Trouble trouble) {
            return trouble.forPage();
        } catch (Exception | Error e) {
            return Trouble.thrown("The run could not be completed", e).forPage();
        }
    }

    private Position position(Setup setup) throws IOException, InterruptedException {
        try (Performance performance = new Performance(setup, redis, admin)) {
            for (int i = 0; i < setup.moves().length() && performance.verdict() != Position.Verdict.HUNG; i++) {
                int thread = setup.moves().charAt(i) - '0';
                if (performance.hasThrown(thread)) {
                    break; // the moves may date from before an edit, and the exception is what there is to see
                }
                if (!performance.canMove(thread)) {
                    throw Trouble.inAddress(
                            "Move %s belongs to thread %s, which has finished by then.".formatted(i + 1, thread));
                }
                performance.move(thread);
            }
            return performance.position();
        }
    }

    private static boolean hasStuckThreads() {
        return getAllThreads().stream().anyMatch(thread -> thread instanceof Actor actor && !actor.isDone());
    }
}
