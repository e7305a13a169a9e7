package tinyjedis.bonus.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import tinyjedis.Reply;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** A first try at sharing a connection: one thread sends whatever is waiting as a pipeline. It handles no failure. */
final class BatchingClient implements AutoCloseable {
    private record Get(String key, CompletableFuture<Reply> reply) {}

    private final BlockingQueue<Get> waiting = new LinkedBlockingQueue<>();
    private final Pipeline pipeline;
    private final Background<Void> carrier;

    BatchingClient(String host, int port) {
        pipeline = new Pipeline(host, port);
        carrier = Background.start(this::carryBatches);
    }

    String get(String key) {
        Get get = new Get(key, new CompletableFuture<>());
        waiting.add(get);
        return get.reply().orTimeout(Wait.DEADLINE.toSeconds(), SECONDS).join().asText();
    }

    private Void carryBatches() throws InterruptedException {
        while (true) {
            List<Get> batch = new ArrayList<>(List.of(waiting.take()));
            waiting.drainTo(batch);
            batch.forEach(get -> pipeline.get(get.key()));
            List<Reply> replies = pipeline.sync();
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).reply().complete(replies.get(i));
            }
        }
    }

    @Override
    public void close() {
        carrier.cancel();
        pipeline.close();
    }
}
