package tinyjedis.demo;

import java.net.Socket;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.race.Subject;

/** A thread borrows a client for each command. */
public record OnPool(int size) implements Subject.Factory {
    public Subject open(Supplier<Socket> sockets) {
        RedisClientPool pool = new RedisClientPool(() -> new Connection(sockets.get()), size, Duration.ofHours(1));
        return new Subject(
                key -> borrow(pool, client -> client.get(key)),
                (key, value) -> borrow(pool, client -> client.set(key, value)),
                key -> borrow(pool, client -> client.incr(key)),
                pool::close);
    }

    private static <T> T borrow(RedisClientPool pool, Function<Client, T> command) {
        Client client = pool.getClient();
        try {
            return command.apply(client);
        } finally {
            pool.returnClient(client);
        }
    }
}
