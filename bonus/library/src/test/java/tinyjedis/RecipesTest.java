package tinyjedis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.lab.Bytes.text;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.params.SetParams;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.RecordingSocket;
import tinyjedis.lab.wire.Relay;
import tinyjedis.lab.wire.Tls;

/** The recipes of docs/api.md, which quotes this file. */
class RecipesTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    static Connector setUpWith(Connector plain, String command, String... arguments) {
        return () -> {
            Connection connection = plain.connect();
            try {
                new Client(connection).call(command, arguments);
                return connection;
            } catch (RuntimeException e) {
                connection.close();
                throw e;
            }
        };
    }

    @Test
    void everyPooledConnectionLogsInAndSelectsItsDatabase() {
        try (Redis redis = ThrowawayRedis.start("--requirepass", "secret")) {
            String host = redis.host();
            int port = redis.port();
            Connector plain = () -> Connection.open(host, port, TIMEOUT);
            Connector loggedIn = setUpWith(plain, "AUTH", "secret");
            Connector onDatabase3 = setUpWith(loggedIn, "SELECT", "3");
            try (RedisClientPool pool = new RedisClientPool(onDatabase3, 8, TIMEOUT)) {
                for (int i = 0; i < 20; i++) {
                    try (Client client = pool.getClient()) {
                        assertThat(client.incr("loans")).isEqualTo(i + 1);
                        client.call("SELECT", "0");
                    }
                }
            }
            redis.admin().auth("secret");
            assertThat(redis.info("db3")).startsWith("keys=1,");
        }
    }

    @Test
    void aWrongPasswordIsQuotedAndCostsNoSlotAndNoSocket() {
        try (Redis redis = ThrowawayRedis.start("--requirepass", "secret");
                RedisClientPool pool = new RedisClientPool(
                        setUpWith(() -> new Connection(redis.connect()), "AUTH", "guess"), 1, Duration.ZERO)) {
            for (int i = 0; i < 100; i++) {
                assertThatThrownBy(pool::getClient)
                        .isInstanceOf(RedisErrorException.class)
                        .hasMessageMatching("WRONGPASS .*|ERR invalid password"); // the second is Redis 5's
            }
            redis.admin().auth("secret");
            Wait.until(
                    "only the lab to be connected",
                    () -> redis.info("connected_clients").equals("1"));
        }
    }

    static boolean doubleUnlessChanged(Client client, String key) {
        client.call("WATCH", key);
        String value = client.get(key);
        if (value == null) {
            client.call("UNWATCH");
            return true; // there is nothing to double
        }
        client.call("MULTI");
        client.call("INCRBY", key, value); // SET would erase the key's expiry
        Reply results = client.call("EXEC");
        if (results instanceof Reply.Nil) {
            return false;
        }
        if (results.asList().get(0) instanceof Reply.SimpleError error) {
            throw new RedisErrorException(error.message());
        }
        return true;
    }

    @Test
    void aTransactionFailsOnlyIfItsKeyChanged() {
        Redis redis = ThrowawayRedis.forTest();
        redis.admin().set("score", "21");
        Socket meddled = new RecordingSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                if (text(bytes).contains("MULTI")) {
                    redis.admin().incr("score");
                }
                wire.write(bytes);
            }
        };
        try (Client undisturbed = new Client(redis.host(), redis.port());
                Client disturbed = new Client(new Connection(redis.connect(meddled, TIMEOUT)))) {
            assertThat(doubleUnlessChanged(undisturbed, "score")).isTrue();
            assertThat(doubleUnlessChanged(disturbed, "score")).isFalse();
        }
        assertThat(redis.admin().get("score")).isEqualTo("43");
    }

    @Test
    void aTransactionKeepsTheExpiryAndCreatesNoKey() {
        Redis redis = ThrowawayRedis.forTest();
        redis.admin().set("score", "21", new SetParams().ex(600));
        try (Client client = new Client(redis.host(), redis.port())) {
            assertThat(doubleUnlessChanged(client, "missing")).isTrue();
            assertThat(redis.admin().exists("missing")).isFalse();

            redis.admin().set("missing", "no longer watched");
            assertThat(doubleUnlessChanged(client, "score")).isTrue();
        }
        assertThat(redis.admin().get("score")).isEqualTo("42");
        assertThat(redis.admin().ttl("score")).isPositive();
    }

    @Test
    void anErrorInsideATransactionIsThrown() {
        Redis redis = ThrowawayRedis.forTest();
        redis.admin().set("score", Long.toString(Long.MAX_VALUE));
        try (Client client = new Client(redis.host(), redis.port())) {
            assertThatThrownBy(() -> doubleUnlessChanged(client, "score")).hasMessageContaining("overflow");
        }
    }

    record Script(String source, String sha) {
        static Script of(String source) throws NoSuchAlgorithmException {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8));
            return new Script(source, HexFormat.of().formatHex(digest));
        }

        Reply run(Client client, List<String> keys, List<String> arguments) {
            try {
                return client.call("EVALSHA", words(sha, keys, arguments));
            } catch (RedisErrorException e) {
                if (!e.getMessage().startsWith("NOSCRIPT ")) {
                    throw e; // the script may have run, so do not send it again
                }
                return client.call("EVAL", words(source, keys, arguments));
            }
        }

        private static String[] words(String script, List<String> keys, List<String> arguments) {
            List<String> words = new ArrayList<>(List.of(script, Integer.toString(keys.size())));
            words.addAll(keys);
            words.addAll(arguments);
            return words.toArray(String[]::new);
        }
    }

    @Test
    void aScriptsSourceIsSentOnlyWhenTheServerLacksIt() throws NoSuchAlgorithmException {
        Redis redis = ThrowawayRedis.forTest();
        RecordingSocket socket = new RecordingSocket();
        Script add = Script.of("return redis.call('INCRBY', KEYS[1], ARGV[1]) -- 加");
        try (Client client = new Client(new Connection(redis.connect(socket, TIMEOUT)))) {
            for (int restarts = 0; restarts < 2; restarts++) {
                redis.admin().scriptFlush();
                for (int i = 0; i < 3; i++) {
                    add.run(client, List.of("score"), List.of("7"));
                }
            }
        }
        assertThat(redis.admin().get("score")).isEqualTo("42");
        assertThat(socket.writes())
                .filteredOn(write -> write.contains("INCRBY"))
                .hasSize(2);
    }

    @Test
    void aScriptThatFailsIsNotRunAgain() throws NoSuchAlgorithmException {
        Redis redis = ThrowawayRedis.forTest();
        Script failing = Script.of("redis.call('INCR', KEYS[1]) error('NOSCRIPT is only a word here')");
        redis.admin().scriptLoad(failing.source());
        try (Client client = new Client(redis.host(), redis.port())) {
            assertThatThrownBy(() -> failing.run(client, List.of("runs"), List.of()))
                    .hasMessageContaining("only a word");
        }
        assertThat(redis.admin().get("runs")).isEqualTo("1");
    }

    static Connector overTls(SSLSocketFactory factory, String host, int port) {
        return () -> {
            Socket tcp = new Socket();
            try {
                tcp.connect(new InetSocketAddress(host, port), (int) TIMEOUT.toMillis());
                tcp.setSoTimeout((int) TIMEOUT.toMillis());
                tcp.setTcpNoDelay(true);
                tcp.setKeepAlive(true);
                SSLSocket tls = (SSLSocket) factory.createSocket(tcp, host, port, true);
                SSLParameters parameters = tls.getSSLParameters();
                parameters.setEndpointIdentificationAlgorithm("HTTPS"); // verifies the host name
                tls.setSSLParameters(parameters);
                tls.startHandshake();
                return new Connection(tls);
            } catch (IOException e) {
                tcp.close();
                throw e;
            }
        };
    }

    @Test
    void tlsReachesOnlyTheHostThatTheCertificateNames(@TempDir Path folder) throws Exception {
        Tls tls = new Tls(folder);
        try (Relay server = new Relay(ThrowawayRedis.forTest(), Duration.ZERO, tls.listen());
                Client client = new Client(
                        overTls(tls.sockets(), "localhost", server.port()).connect())) {
            byte[] large = new byte[100_000];
            client.set(utf8("key"), large);
            assertThat(client.get(utf8("key"))).isEqualTo(large);

            assertThatThrownBy(overTls(tls.sockets(), "127.0.0.1", server.port())::connect)
                    .isInstanceOf(SSLHandshakeException.class)
                    .hasMessageContaining("No subject alternative names matching");
        }
    }
}
