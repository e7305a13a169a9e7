package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.lab.race.Subject;

/** Every thread calls the same locked client. */
public record OnLock(int size) implements Subject.Factory {
    public Subject open(Supplier<Socket> sockets) {
        LockedClient locked = new LockedClient(new Client(new Connection(sockets.get())));
        return new Subject(locked::get, locked::set, locked::close);
    }
}
