package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.race.Caller.ALICE;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.Connection;
import tinyjedis.RedisConnectionException;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.FaultyNetwork;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.TappedSocket;

/** What every multiplexer does when its connection fails, or it is closed: it leaves nobody waiting. */
class StoppingStagesTest {
    static final List<Caller> FOUR_CALLERS = Caller.ALL.subList(0, 4);

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(4)
    @DisplayName("Redis hangs up, and four waiting calls and a later one all throw")
    void aFailedReadLeavesNobodyWaiting() {
        FaultyNetwork network = new FaultyNetwork(redis);
        try (MultiplexedClient client = unansweredClient(network)) {
            List<Background<?>> calls = sentCalls(client, network, RedisConnectionException.class);

            network.hangUp();

            calls.forEach(Background::result);
            assertFails(ALICE, client, RedisConnectionException.class);
        }
    }

    @Test
    @Stage(4)
    @DisplayName("no reply comes within the connection's timeout of 100 ms, and the call throws")
    void aReplyThatIsOverdueFailsItsCall() {
        try (Relay network = new Relay(redis);
                MultiplexedClient client =
                        new MultiplexedClient(() -> new Connection(network.connect(Duration.ofMillis(100))))) {
            network.holdReplies();

            failingCall(ALICE, client, RedisConnectionException.class).result();
        }
    }

    @Test
    void anErrorInTheReaderOrTheWriterLeavesNobodyWaiting() {
        Error error = new OutOfMemoryError("staged");
        Socket failsToRead = new TappedSocket() {
            @Override
            protected int read(InputStream wire, byte[] buffer, int offset, int length) {
                throw error;
            }
        };
        Socket failsToWrite = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) {
                throw error;
            }
        };
        for (Socket socket : List.of(failsToRead, failsToWrite)) {
            try (MultiplexedClient client =
                    new MultiplexedClient(() -> new Connection(redis.connect(socket, Wait.DEADLINE)))) {
                failingCall(ALICE, client, RedisConnectionException.class).result();
            }
        }
    }

    @Test
    void closingLeavesNobodyWaiting() {
        FaultyNetwork network = new FaultyNetwork(redis);
        MultiplexedClient client = unansweredClient(network);
        List<Background<?>> calls = sentCalls(client, network, RuntimeException.class);

        client.close();

        calls.forEach(Background::result);
    }

    @Test
    @Stage(4)
    @DisplayName("close() closes the socket, and a later call throws, whether or not the client was ever used")
    void aClosedClientStaysClosed() {
        FaultyNetwork network = new FaultyNetwork(redis);
        MultiplexedClient used = clientOf(network);
        used.get("alice");
        MultiplexedClient unused = clientOf(network);

        for (MultiplexedClient client : List.of(used, unused)) {
            client.close();
            client.close();
            assertFails(ALICE, client, RuntimeException.class);
        }

        network.awaitAllClosed();
    }

    static MultiplexedClient clientOf(FaultyNetwork network) {
        return new MultiplexedClient(() -> new Connection(network.connect()));
    }

    static MultiplexedClient unansweredClient(FaultyNetwork network) {
        MultiplexedClient client = clientOf(network);
        network.dropRequests();
        return client;
    }

    /** Returns once each call's request has been written. */
    static List<Background<?>> sentCalls(
            MultiplexedClient client, FaultyNetwork network, Class<? extends Throwable> failure) {
        List<Background<?>> calls = new ArrayList<>();
        for (Caller caller : FOUR_CALLERS) {
            calls.add(failingCall(caller, client, failure));
            network.awaitDroppedRequest(caller);
        }
        return calls;
    }

    static Background<?> failingCall(Caller caller, MultiplexedClient client, Class<? extends Throwable> failure) {
        return Background.start(caller.name(), () -> assertFails(caller, client, failure));
    }

    static Throwable assertFails(Caller caller, MultiplexedClient client, Class<? extends Throwable> failure) {
        return assertThatThrownBy(() -> client.get(caller.key()), caller.name() + "'s call")
                .isInstanceOf(failure)
                .actual();
    }
}
