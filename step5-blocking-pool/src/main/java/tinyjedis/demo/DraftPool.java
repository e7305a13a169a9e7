package tinyjedis.demo;

import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The pool that everyone writes first. It is right for as long as nothing goes wrong. */
final class DraftPool {
    private final BlockingQueue<DraftClient> idle;

    DraftPool(Collection<DraftClient> clients) {
        idle = new LinkedBlockingQueue<>(clients);
    }

    DraftClient getClient() throws InterruptedException {
        return idle.take();
    }

    void returnClient(DraftClient client) {
        idle.add(client);
    }
}
