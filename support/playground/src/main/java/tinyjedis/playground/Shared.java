package tinyjedis.playground;

import org.jspecify.annotations.Nullable;

/**
 * What the threads share. The implementations are in src/main/wiring, and are compiled with a step's sources or the
 * reader's. Each has a public constructor that takes a {@code Supplier<Socket>} and a size.
 */
public interface Shared extends AutoCloseable {
    @Nullable
    String get(String key) throws Exception;

    String set(String key, String value) throws Exception;

    default long incr(String key) throws Exception {
        throw new UnsupportedOperationException("it has no INCR");
    }

    @Override
    default void close() {}
}
