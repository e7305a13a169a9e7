package tinyjedis.demo;

import java.net.Socket;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.playground.Shared;

/** A thread borrows a client for each command. */
public final class OnArticlePool implements Shared {
    private final SimplePool pool;

    public OnArticlePool(Supplier<Socket> sockets, int size) {
        Supplier<Client> connect = () -> new Client(new Connection(sockets.get()));
        pool = new SimplePool(Stream.generate(connect).limit(size).toList());
    }

    public String get(String key) throws InterruptedException {
        Client client = pool.getClient();
        try {
            return client.get(key);
        } finally {
            pool.returnClient(client);
        }
    }

    public String set(String key, String value) throws InterruptedException {
        Client client = pool.getClient();
        try {
            return client.set(key, value);
        } finally {
            pool.returnClient(client);
        }
    }

    public long incr(String key) throws InterruptedException {
        Client client = pool.getClient();
        try {
            return client.incr(key);
        } finally {
            pool.returnClient(client);
        }
    }
}
