package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.playground.Shared;

/** Every thread calls the same locked client. */
public final class OnLock implements Shared {
    private final LockedClient locked;

    public OnLock(Supplier<Socket> sockets, int size) {
        locked = new LockedClient(new Client(new Connection(sockets.get())));
    }

    public String get(String key) {
        return locked.get(key);
    }

    public String set(String key, String value) {
        return locked.set(key, value);
    }

    public void close() {
        locked.close();
    }
}
