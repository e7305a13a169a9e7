package tinyjedis.demo;

import org.jspecify.annotations.Nullable;
import tinyjedis.Client;

/** Safe to share: one lock covers a write and its read. So only one request runs at a time. */
public final class LockedClient implements AutoCloseable {
    private final Client client;

    public LockedClient(Client client) {
        this.client = client;
    }

    public String set(String key, String value) {
        synchronized (client) {
            return client.set(key, value);
        }
    }

    public @Nullable String get(String key) {
        synchronized (client) {
            return client.get(key);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
