package tinyjedis.lab.race;

import java.net.Socket;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whatever the threads of a race share: one client, a locked client or a pool. */
public record Subject(Get get, BinaryOperator<String> set, Runnable close) {
    public interface Get {
        @Nullable
        String apply(String key);
    }

    /** Builds a subject on the sockets that the lab hands out. */
    public interface Factory {
        Subject open(Supplier<Socket> sockets);
    }
}
