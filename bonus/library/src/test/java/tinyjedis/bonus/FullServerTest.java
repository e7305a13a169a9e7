package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.Connection;
import tinyjedis.PlatformSockets;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.TappedSocket;

/** A server at maxclients gives its reason once, and hangs up. Either of the client's threads may find that reason. */
class FullServerTest {
    private final CompletableFuture<Void> allHaveCalled = new CompletableFuture<>();
    private final CompletableFuture<Void> found = new CompletableFuture<>();
    private final CompletableFuture<Void> firstWrite = new CompletableFuture<>();

    @ParameterizedTest
    @ValueSource(strings = {"reader", "slow reader", "writer"})
    void everyCallerIsToldTheReason(String finder) throws IOException {
        PlatformSockets.assumeUnreadBytesSurviveAReset();
        try (Redis full = ThrowawayRedis.start("--maxclients", "1");
                MultiplexedClient client =
                        new MultiplexedClient(() -> new Connection(full.connect(foundBy(finder), Wait.DEADLINE)))) {
            full.admin().ping(); // takes the only place
            List<Background<String>> callers = new ArrayList<>(List.of(Background.start(client::ping)));
            Wait.until("the first write", firstWrite::isDone);
            while (callers.size() < 80) {
                callers.add(Background.start(client::ping).awaitParked());
            }

            allHaveCalled.complete(null);

            assertThat(callers)
                    .allSatisfy(caller ->
                            assertThatThrownBy(caller::result).hasMessageContaining("max number of clients reached"));
        }
    }

    private Socket foundBy(String finder) {
        return new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                if (firstWrite.complete(null)) {
                    wire.write(bytes);
                    allHaveCalled.join();
                    return;
                }
                if (finder.equals("slow reader")) {
                    found.join();
                }
                while (!finder.equals("reader")) {
                    wire.write(bytes); // fails when the server's reset arrives
                }
            }

            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
                boolean isReader = Thread.currentThread().getName().equals("tinyjedis-reader");
                if (isReader && finder.equals("writer")) {
                    found.join();
                }
                int count = wire.read(buffer, offset, length);
                found.complete(null);
                if (isReader && finder.equals("slow reader")) {
                    Wait.until("the write to fail", this::isClosed);
                }
                return count;
            }
        };
    }
}
