package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Supplier;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.playground.Shared;

/** Every thread calls the same client. */
public final class OnOneClient implements Shared {
    private final Client client;

    public OnOneClient(Supplier<Socket> sockets, int size) {
        client = new Client(new Connection(sockets.get()));
    }

    public String get(String key) {
        return client.get(key);
    }

    public String set(String key, String value) {
        return client.set(key, value);
    }

    public long incr(String key) {
        return client.incr(key);
    }
}
