package tinyjedis;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;
import tinyjedis.lab.wire.Tls;

/** An interrupt ends a blocking command, and no other. */
class InterruptTest {
    private final Redis redis = ThrowawayRedis.forTest();

    @AfterEach
    void clearTheFlag() {
        Thread.interrupted();
    }

    @Test
    void aStoppedWorkerTakesNoLaterJobAndThePoolGoesOn() throws Exception {
        try (RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), 1)) {
            assertShutdownNowEnds(() -> {
                try (Client worker = pool.getClient()) {
                    worker.call("BLPOP", "jobs", "0");
                }
            });

            redis.admin().rpush("jobs", "mail");
            try (Client next = pool.getClient()) {
                assertThat(next.call("LPOP", "jobs").asText()).isEqualTo("mail");
            }
        }
    }

    @Test
    void aPipelineStopsToo() throws Exception {
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port())) {
            pipeline.call("BLPOP", "jobs", "600");
            assertShutdownNowEnds(pipeline::sync);
        }
    }

    @Test
    void soDoesAWorkerOverTls(@TempDir Path folder) throws Exception {
        Tls tls = new Tls(folder);
        try (Relay server = new Relay(redis, Duration.ZERO, tls.listen());
                Client worker = new Client(RecipesTest.overTls(tls.sockets(), "localhost", server.port())
                        .connect())) {
            assertShutdownNowEnds(() -> worker.call("BLPOP", "jobs", "0"));
        }
    }

    private void assertShutdownNowEnds(ThrowingCallable pop) throws Exception {
        ExecutorService workers = Executors.newSingleThreadExecutor();
        Future<?> worker = workers.submit(() -> assertInterrupted(pop));
        redis.awaitClient("flags=b");

        workers.shutdownNow();

        worker.get(Wait.DEADLINE.toSeconds(), SECONDS);
        Wait.until(
                "the connection to close", () -> redis.info("blocked_clients").equals("0"));
    }

    @Test
    void aThreadThatIsAlreadyInterruptedSendsNoPop() {
        RecordingSocket ofClient = new RecordingSocket();
        RecordingSocket ofPipeline = new RecordingSocket();
        try (Client client = new Client(new Connection(redis.connect(ofClient, Wait.DEADLINE)));
                Pipeline pipeline = new Pipeline(new Connection(redis.connect(ofPipeline, Wait.DEADLINE)))) {
            pipeline.call("BLPOP", "jobs", "1");
            Thread.currentThread().interrupt();

            assertInterrupted(() -> client.call("BLPOP", "jobs", "1"));
            assertInterrupted(pipeline::sync);
        }
        assertThat(ofClient.writes()).isEmpty();
        assertThat(ofPipeline.writes()).isEmpty();
    }

    @Test
    void aJobThatWasReadJustBeforeTheInterruptIsNotLost() {
        redis.admin().rpush("jobs", "mail");
        Socket socket = new TappedSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
                int count = wire.read(buffer, offset, length);
                Thread.currentThread().interrupt();
                return count;
            }
        };
        try (Client worker = new Client(new Connection(redis.connect(socket, Wait.DEADLINE)))) {
            assertThat(worker.call("BLPOP", "jobs", "0").asList())
                    .map(Reply::asText)
                    .containsExactly("jobs", "mail");
        }
    }

    @Test
    void anInterruptAfterThePopLeavesOtherCommandsAlone() {
        redis.admin().rpush("jobs", "mail");
        try (Client worker = new Client(redis.host(), redis.port())) {
            worker.call("BLPOP", "jobs", "0");
            Thread.currentThread().interrupt();

            assertThat(worker.set("mail", "sent")).isEqualTo("OK");
            worker.call("MULTI");
            assertThat(worker.call("BLPOP", "jobs", "0").asText()).isEqualTo("QUEUED");
        }
    }

    private static void assertInterrupted(ThrowingCallable pop) {
        assertThatThrownBy(pop)
                .isInstanceOf(RedisConnectionException.class)
                .hasMessageEndingWith("the thread was interrupted");
        assertThat(Thread.currentThread().isInterrupted()).isTrue();
    }
}
