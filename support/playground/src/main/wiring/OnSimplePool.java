package tinyjedis.demo;

import java.net.Socket;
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
        return OnPool.borrowing(() -> Failable.call(pool::getClient), pool::returnClient, () -> {});
    }
}
