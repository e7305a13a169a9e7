package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.race.Subject;

/** Every thread calls the same client. */
public record OnOneClient(int size) implements Subject.Factory {
    public Subject open(Supplier<Socket> sockets) {
        Client client = new Client(new Connection(sockets.get()));
        return new Subject(client::get, client::set, client::incr, client::close);
    }
}
