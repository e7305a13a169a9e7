package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Background;

/** For docs/article.md: connecting binds a socket, so a check that wants an unbound one never reuses it. */
class ArticleTest {
    private static final int COMMANDS = 100;

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    void aCheckForAnUnboundSocketOpensAConnectionForEachCommand() throws IOException {
        assertThat(connectionsUsed(socket -> isOpen(socket) && !socket.isBound()))
                .isEqualTo(COMMANDS);
    }

    @Test
    void withoutThatConditionOneConnectionCarriesThemAll() throws IOException {
        assertThat(connectionsUsed(ArticleTest::isOpen)).isEqualTo(1);
    }

    @Test
    void twoThreadsThatEachReconnectStillWriteToOneSocket() throws IOException {
        AtomicReference<Socket> sharedField = new AtomicReference<>();
        CyclicBarrier bothHaveConnected = new CyclicBarrier(2);
        Callable<Socket> reconnectAndSet = () -> {
            Socket own = redis.connect();
            sharedField.set(own);
            bothHaveConnected.await(10, SECONDS);
            sharedField.get().getOutputStream().write(utf8("SET ant 1\r\n"));
            return own;
        };
        Background<Socket> alice = Background.start(reconnectAndSet);
        Background<Socket> bob = Background.start(reconnectAndSet);

        try (Socket alices = alice.result();
                Socket bobs = bob.result()) {
            assertThat(sharedField.get().getInputStream().readNBytes(10)).isEqualTo(utf8("+OK\r\n+OK\r\n"));
        }
    }

    private static boolean isOpen(Socket socket) {
        return socket.isConnected() && !socket.isClosed();
    }

    /** Before each command, reconnects unless the socket passes the check. Redis numbers each connection. */
    private int connectionsUsed(Predicate<Socket> check) throws IOException {
        Set<Long> numbers = new HashSet<>();
        Socket socket = redis.connect();
        try {
            for (int i = 0; i < COMMANDS; i++) {
                if (!check.test(socket)) {
                    socket.close();
                    socket = redis.connect();
                }
                Client client = new Client(new Connection(socket));
                numbers.add(client.call("CLIENT", "ID").asLong());
            }
        } finally {
            socket.close();
        }
        return numbers.size();
    }
}
