package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.race.Subject;

/** A thread borrows a client for each command. */
public record OnSimplePool(int size) implements Subject.Factory {
    public Subject open(Supplier<Socket> sockets) {
        Supplier<Client> connect = () -> new Client(new Connection(sockets.get()));
        SimplePool pool = new SimplePool(Stream.generate(connect).limit(size).toList());
        return new Subject(
                key -> borrow(pool, client -> client.get(key)),
                (key, value) -> borrow(pool, client -> client.set(key, value)),
                key -> borrow(pool, client -> client.incr(key)),
                () -> {});
    }

    private static <T> T borrow(SimplePool pool, Function<Client, T> command) {
        Client client = Failable.call(pool::getClient);
        try {
            return command.apply(client);
        } finally {
            pool.returnClient(client);
        }
    }
}
