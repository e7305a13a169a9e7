package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;

/** The connector waits until the test says what it does, so calls queue up before anything is sent. */
class UnsentCallsTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final RecordingSocket socket = new RecordingSocket();
    private final Connector working = () -> new Connection(redis.connect(socket, Wait.DEADLINE));
    private volatile CompletableFuture<Connector> next = new CompletableFuture<>();
    private final MultiplexedClient client =
            new MultiplexedClient(() -> next.join().connect());

    @AfterEach
    void close() {
        client.close();
        next.cancel(false);
    }

    @Test
    void callersWhoQueuedShareOneWrite() {
        redis.admin().mset("alice", "kiwi", "bob", "plum");
        Background<String> alice = queue(() -> client.get("alice"));
        Background<String> bob = queue(() -> client.get("bob"));

        next.complete(working);

        assertThat(List.of(alice.result(), bob.result())).containsExactly("kiwi", "plum");
        assertThat(socket.writes()).singleElement().asString().containsSubsequence("alice", "bob");
    }

    @Test
    void aCallerInterruptedInTheQueueLeavesAtOnceWithItsFlagAndSendsNothing() {
        Background<Boolean> alice = queue(() -> {
            assertThatThrownBy(() -> client.set("ant", "six")).hasMessageContaining("interrupted");
            return Thread.currentThread().isInterrupted();
        });
        Background<String> bob = queue(() -> client.get("ant"));

        alice.interrupt();

        assertThat(alice.result()).isTrue();
        next.complete(working);
        assertThat(bob.result()).isNull();
    }

    @Test
    void aFailureToConnectReachesEveryCallerWithItsCauseAndTheNextCallTriesAgain() {
        List<Background<String>> callers = List.of(queue(() -> client.set("ant", "six")), queue(() -> client.get("a")));

        next.complete(() -> {
            throw new IOException("the network is down");
        });

        assertThat(callers)
                .allSatisfy(caller -> assertThatThrownBy(caller::result)
                        .isInstanceOf(RedisConnectionException.class)
                        .hasMessageContaining("the network is down"));
        next = CompletableFuture.completedFuture(working);
        assertThat(client.get("ant")).isNull();
    }

    @Test
    void aWrongPasswordStaysAnErrorFromTheServer() {
        next.complete(() -> {
            try (Client refused = new Client(working.connect())) {
                refused.call("AUTH", "nobody", "wrong");
                throw new AssertionError("the password was accepted");
            }
        });

        assertThatThrownBy(() -> client.get("ant"))
                .isInstanceOf(RedisErrorException.class)
                .hasMessageStartingWith("WRONGPASS");
    }

    @Test
    void aMistakeInTheConnectorKeepsItsTypeToo() {
        next.complete(() -> Connection.open(redis.host(), redis.port(), Wait.DEADLINE.negated()));

        assertThatThrownBy(() -> client.get("ant")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void closingFailsQueuedCallsAtOnceAndClosesAConnectionThatComesLater() {
        Background<String> alice = queue(() -> client.get("ant"));
        Wait.until("the connector to be called", () -> next.getNumberOfDependents() == 1);

        client.close();

        assertThatThrownBy(alice::result)
                .isInstanceOf(RedisConnectionException.class)
                .hasMessage("this client is closed");
        next.complete(working);
        Wait.until("the socket to close", socket::isClosed);
        assertThat(socket.writes()).isEmpty();
    }

    private static <T> Background<T> queue(Callable<T> call) {
        return Background.start(call).awaitParked();
    }
}
