package tinyjedis.bonus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import tinyjedis.Reply;
import tinyjedis.Request;

/** A request, and the place for its reply. */
final class Call {
    private final Request request;

    /** Not a CompletableFuture: a thread of the common pool that waits for one may run other tasks meanwhile. */
    private final CountDownLatch completed = new CountDownLatch(1);

    private volatile @Nullable Reply reply;
    private volatile boolean abandoned;

    Call(Request request) {
        this.request = request;
    }

    Request request() {
        return request;
    }

    byte[] bytes() {
        return request.bytes();
    }

    /** Null means that the connection has failed. */
    void complete(@Nullable Reply reply) {
        this.reply = reply;
        completed.countDown();
    }

    boolean isComplete() {
        return completed.getCount() == 0;
    }

    @Nullable
    Reply await() throws InterruptedException {
        completed.await();
        return reply;
    }

    boolean getsReplyWithin(long millis) throws InterruptedException {
        return completed.await(millis, MILLISECONDS) && reply != null;
    }

    /** The caller has left. If the request is still unsent, it will not be sent. */
    void abandon() {
        abandoned = true;
    }

    boolean isAbandoned() {
        return abandoned;
    }
}
