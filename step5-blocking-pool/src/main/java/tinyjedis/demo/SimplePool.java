package tinyjedis.demo;

import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import tinyjedis.Client;

/** The whole fix: a client is either in the queue or held by exactly one thread. */
public final class SimplePool {
    private final BlockingQueue<Client> idle;

    public SimplePool(Collection<Client> clients) {
        idle = new LinkedBlockingQueue<>(clients);
    }

    public Client getClient() throws InterruptedException {
        return idle.take();
    }

    public void returnClient(Client client) {
        idle.add(client);
    }
}
