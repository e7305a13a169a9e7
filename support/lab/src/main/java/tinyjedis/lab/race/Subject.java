package tinyjedis.lab.race;

import java.net.Socket;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Whatever the threads of a race share: one client, a locked client or a pool. */
public record Subject(Get get, BinaryOperator<String> set, ToLongFunction<String> incr, Runnable close) {
    public Subject(Get get, BinaryOperator<String> set, Runnable close) {
        this(get, set, Subject::noIncr, close);
    }

    public @Nullable String get(String key) {
        return get.apply(key);
    }

    public String set(String key, String value) {
        return set.apply(key, value);
    }

    public long incr(String key) {
        return incr.applyAsLong(key);
    }

    private static long noIncr(String key) {
        throw new UnsupportedOperationException("it has no INCR");
    }

    public interface Get {
        @Nullable
        String apply(String key);
    }

    /** Builds a subject on the sockets that the lab hands out. */
    public interface Factory {
        Subject open(Supplier<Socket> sockets);
    }
}
