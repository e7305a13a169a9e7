package tinyjedis.demo;

import java.net.Socket;
import java.time.Duration;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisClientPool;
import tinyjedis.playground.Shared;

/** A thread borrows a client for each command. */
public final class OnPool implements Shared {
    private final RedisClientPool pool;

    public OnPool(Supplier<Socket> sockets, int size) {
        pool = new RedisClientPool(() -> new Connection(sockets.get()), size, Duration.ofMinutes(1));
    }

    public String get(String key) {
        try (Client client = pool.getClient()) {
            return client.get(key);
        }
    }

    public String set(String key, String value) {
        try (Client client = pool.getClient()) {
            return client.set(key, value);
        }
    }

    public long incr(String key) {
        try (Client client = pool.getClient()) {
            return client.incr(key);
        }
    }
}
