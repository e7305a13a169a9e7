package tinyjedis.lab.server;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;

/** A Redis that the lab starts on a free loopback port. It saves nothing, and ends when the JVM does. */
public final class ThrowawayRedis extends Redis {
    private static final List<String> SAVE_NOTHING = List.of("--save", "", "--appendonly", "no");
    private static final String WAYS_TO_GET_ONE = """
            Ways to get one:
              - put Redis 7 or later, or Valkey, on PATH: redis-server or valkey-server,
                or on Windows redis-server.exe
              - start Docker on this machine
              - work on Linux, on macOS 14 or later, or in WSL, where a bundled binary
                is used unless -DredisSource names another source
              - for a demo, name a server of yours: -DredisAddress=host:port""";

    private static @Nullable ThrowawayRedis sharedByTests;

    private final Server server;
    private final List<String> options;
    private boolean closed;

    private ThrowawayRedis(Server server, List<String> options) {
        super(Endpoint.LOOPBACK, freePort());
        this.server = server;
        this.options = Stream.concat(SAVE_NOTHING.stream(), options.stream()).toList();
    }

    /** The server that this JVM's tests share, emptied. */
    public static synchronized Redis forTest() {
        if (sharedByTests == null) {
            sharedByTests = start();
            System.out.println(sharedByTests.describe());
        }
        sharedByTests.admin().flushAll();
        return sharedByTests;
    }

    /** Starts a new server from the first source that works. The options are redis-server's own. */
    public static ThrowawayRedis start(String... options) {
        return start(sources(System.getProperty("redisSource", "")), List.of(options));
    }

    static ThrowawayRedis start(List<Server> sources, List<String> options) {
        StringBuilder failures = new StringBuilder();
        StringBuilder surprises = new StringBuilder();
        for (Server server : sources) {
            ThrowawayRedis redis = new ThrowawayRedis(server, options);
            Runtime.getRuntime().addShutdownHook(new Thread(redis::close));
            try {
                redis.restart();
                redis.admin().connect(); // a container behind a tunnel starts well, but out of reach
                System.out.print(surprises);
                return redis;
            } catch (RuntimeException e) {
                redis.close();
                Throwable cause = getRootCause(e);
                failures.append("  - %s: %s\n".formatted(redis.origin(), cause.getMessage()));
                if (!(cause instanceof FileNotFoundException)) {
                    surprises.append(
                            "  Passed over %s, because\n    %s\n".formatted(server.detail(), cause.getMessage()));
                }
            }
        }
        throw new LabException("No Redis could be started. Tried:\n" + failures + WAYS_TO_GET_ONE);
    }

    static List<Server> sources(String forced) {
        List<Server> sources = new ArrayList<>(List.of(
                ServerProcess.installed("redis-server"),
                ServerProcess.installed("valkey-server"),
                new ServerContainer(),
                ServerProcess.bundled()));
        sources.removeIf(server -> !forced.isBlank() && !server.source().equalsIgnoreCase(forced.strip()));
        if (sources.isEmpty()) {
            throw new LabException("-DredisSource must be installed, docker or bundled, not \"" + forced + "\".");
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
