package tinyjedis.playground;

import static org.apache.commons.lang3.StringUtils.substringAfter;
import static org.apache.commons.lang3.StringUtils.substringBefore;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Language;
import tinyjedis.lab.Words;
import tinyjedis.lab.harness.Diagnosis;
import tinyjedis.lab.harness.WorkerChannel;
import tinyjedis.lab.race.Conductor;
import tinyjedis.lab.server.Endpoint;

/** The main class of a JVM that runs one folder's code. It answers a request, such as "ENGLISH map?share=lock", with one line of JSON. */
final class WorkerMain {
    static final String HAS_STUCK_THREADS = "hasStuckThreads";

    private static final Words WORDS = new Words("playground");

    /** All workers use the same keys, so each has a numbered database of its own. */
    private record Database(int port, int number) implements Endpoint {
        @Override
        public Socket connect(Socket unconnected, Duration readTimeout) {
            Socket socket = Endpoint.super.connect(unconnected, readTimeout);
            try {
                socket.setSoLinger(true, 0); // or a few maps would leave every local port in TIME_WAIT
                socket.getOutputStream().write(Bytes.utf8("SELECT " + number + "\r\n"));
                socket.getInputStream().skipNBytes("+OK\r\n".length());
                return socket;
            } catch (IOException e) {
                throw new LabException("Redis did not answer: " + e.getMessage(), e);
            }
        }
    }

    private final Endpoint redis =
            new Database(Integer.getInteger("playground.redisPort"), Integer.getInteger("playground.database"));

    /** They are kept, because a conductor is quicker once it has seen where the code waits. */
    private final Map<Share, Conductor> conductors = new EnumMap<>(Share.class);

    private final Set<Setup> lateMoves = new HashSet<>();

    public static void main(String[] args) throws InterruptedException {
        WorkerChannel channel = new WorkerChannel(System.err); // what the reader's code prints goes to their terminal
        WorkerMain worker = new WorkerMain();
        while (true) {
            String request = channel.nextRequest();
            channel.use(Language.valueOf(substringBefore(request, " ")));
            Map<String, Object> answer = new HashMap<>(worker.answer(substringAfter(request, " ")));
            answer.put(HAS_STUCK_THREADS, Game.hasStuckThreads());
            channel.answer(Position.JSON.toJson(answer));
        }
    }

    private Map<String, ?> answer(String request) {
        // A new connection, because one that has timed out is of no more use.
        try (Jedis admin = new Jedis(redis::connect)) {
            Setup setup = Setup.parse(substringAfter(request, "?"));
            Conductor conductor = conductors.computeIfAbsent(setup.share(), unused -> new Conductor());
            Supplier<Game> newGame = () -> new Game(setup, conductor, redis, admin);
            Supplier<Replay> newReplay = () -> new Replay(setup, newGame, lateMoves);
            if (request.startsWith("map?")) {
                return Map.of("batch", new ScheduleMap(setup, newReplay).nextBatch());
            }
            try (Replay replay = newReplay.get()) {
                replay.play(setup.moves());
                return Map.of("position", replay.finalPosition());
            }
        } catch (RuntimeException | Error e) {
            if (Diagnosis.ofRedis(redis).isPresent()) {
                return new Trouble(WORDS.text("redis.title"), WORDS.text("redis.advice")).forPage();
            }
            return Trouble.of(e).forPage();
        }
    }
}
