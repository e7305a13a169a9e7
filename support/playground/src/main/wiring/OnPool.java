package tinyjedis.demo;

import java.net.Socket;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.race.Subject;
import tinyjedis.playground.Borrowed;

/** A thread borrows a client for each command. */
public record OnPool(int size) implements Subject.Factory {
    public Subject open(Supplier<Socket> sockets) {
        RedisClientPool pool = new RedisClientPool(() -> new Connection(sockets.get()), size, Duration.ofHours(1));
        return borrowing(pool::getClient, pool::returnClient, pool::close);
    }

    static Subject borrowing(Supplier<Client> getClient, Consumer<Client> returnClient, Runnable close) {
        return new Subject(
                key -> borrow(getClient, returnClient, client -> client.get(key)),
                (key, value) -> borrow(getClient, returnClient, client -> client.set(key, value)),
                key -> borrow(getClient, returnClient, client -> client.incr(key)),
                close);
    }

    private static <T> T borrow(Supplier<Client> getClient, Consumer<Client> returnClient, Function<Client, T> use) {
        Client client = Borrowed.requireClient(getClient.get());
        try {
            return use.apply(client);
        } finally {
            returnClient.accept(client);
        }
    }
}
