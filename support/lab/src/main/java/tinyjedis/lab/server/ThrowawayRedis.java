package tinyjedis.lab.server;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.TemporaryFolder;
import tinyjedis.lab.Words;

/** A Redis that the lab starts on a free loopback port. It saves nothing, and ends when the JVM does. */
public final class ThrowawayRedis extends Redis {
    private static final Words WORDS = new Words("server");

    private static final AtomicBoolean HAS_EXPLAINED = new AtomicBoolean();
    private static @Nullable ThrowawayRedis sharedByTests;

    private final Server server;
    private final List<String> options;
    private boolean closed;

    private ThrowawayRedis(Server server, List<String> options) {
        super(Endpoint.LOOPBACK, freePort());
        this.server = server;
        this.options = options;
    }

    /** The server that this JVM's tests share, emptied. */
    public static synchronized Redis forTest() {
        Redis redis = shared();
        redis.admin().flushAll();
        return redis;
    }

    /** The same server, as it is. */
    public static synchronized Redis shared() {
        if (sharedByTests == null) {
            sharedByTests = start();
            System.out.println(sharedByTests.describe());
        }
        return sharedByTests;
    }

    /** Starts a new server from the first source that works. The options are redis-server's own. */
    public static ThrowawayRedis start(String... options) {
        return start(chosenSources(), List.of(options), "");
    }

    /** Starts the bundled server whatever -DredisSource says, for a test of what only some servers do. */
    public static ThrowawayRedis startBundled(String... options) {
        return start(sources("bundled"), List.of(options), "");
    }

    /** For a demo, which could run on the reader's own server too. Nothing else may advise that. */
    static ThrowawayRedis startInPlaceOfOwn() {
        return start(chosenSources(), List.of(), WORDS.text("none.orAddress"));
    }

    static ThrowawayRedis start(List<Server> sources, List<String> options, String moreAdvice) {
        TemporaryFolder.parent(); // without one, every source would fail, and for no reason of its own
        StringBuilder failures = new StringBuilder();
        StringBuilder surprises = new StringBuilder();
        for (Server server : sources) {
            ThrowawayRedis redis = new ThrowawayRedis(server, options);
            Runtime.getRuntime().addShutdownHook(new Thread(redis::close));
            try {
                redis.restart();
                redis.admin().connect(); // a container behind a tunnel starts well, but out of reach
                if (HAS_EXPLAINED.compareAndSet(false, true)) {
                    System.out.print(surprises);
                }
                return redis;
            } catch (RuntimeException e) {
                redis.close();
                Throwable cause = getRootCause(e);
                failures.append("  - %s: %s\n".formatted(redis.origin(), cause.getMessage()));
                if (!(cause instanceof FileNotFoundException)) {
                    surprises.append(WORDS.text("skipped", server.detail(), cause.getMessage()) + "\n");
                }
            }
        }
        throw new LabException(WORDS.text("none", failures) + "\n" + moreAdvice);
    }

    private static List<Server> chosenSources() {
        return sources(System.getProperty("redisSource", ""));
    }

    static List<Server> sources(String forced) {
        List<Server> sources = new ArrayList<>(List.of(
                ServerProcess.installed("redis-server"),
                ServerProcess.installed("valkey-server"),
                new ServerContainer(),
                ServerProcess.bundled()));
        sources.removeIf(server -> !forced.isBlank() && !server.source().equalsIgnoreCase(forced.strip()));
        if (sources.isEmpty()) {
            throw new LabException(WORDS.text("source.unknown", forced));
        }
        return sources;
    }

    /** A loopback port on which nothing listens. */
    public static int freePort() {
        try (ServerSocket probe = Endpoint.listen(0)) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills the server and starts an empty one on the same port. */
    public synchronized void restart() {
        if (closed) {
            throw new IllegalStateException("the server was closed");
        }
        closeAdmin();
        server.stop();
        try {
            server.start(port(), options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    String origin() {
        return server.source() + ": " + server.detail();
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            closeAdmin();
        } finally {
            server.stop();
        }
    }
}
