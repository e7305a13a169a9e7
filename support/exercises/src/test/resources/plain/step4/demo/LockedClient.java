package tinyjedis.demo;

import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.Supplier;
import tinyjedis.Client;

public final class LockedClient implements AutoCloseable {
    private final Lock lock = new ReentrantLock();
    private final Client inner;

    public LockedClient(Client client) {
        inner = client;
    }

    public String set(String key, String value) {
        return alone(() -> inner.set(key, value));
    }

    public String get(String key) {
        return alone(() -> inner.get(key));
    }

    private String alone(Supplier<String> command) {
        lock.lock();
        try { return command.get(); } finally { lock.unlock(); }
    }

    @Override
    public void close() {
        inner.close();
    }
}
