package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** The examples of docs/concurrency.md. They need no Redis. */
class ConcurrencyTest {
    private int free;
    private volatile boolean closed;

    @Test
    void aQueueMakesAThreadWaitUntilItHasAnItem() throws InterruptedException {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        assertThat(queue.poll(10, MILLISECONDS)).isNull();

        Background<String> bob = Background.start(queue::take).awaitParked();
        queue.add("kiwi");
        assertThat(bob.result()).isEqualTo("kiwi");
    }

    @Test
    void aSemaphoreOnlyCounts() throws InterruptedException {
        Semaphore permits = new Semaphore(1);
        assertThat(permits.tryAcquire(10, MILLISECONDS)).isTrue();
        assertThat(permits.tryAcquire(10, MILLISECONDS)).isFalse();

        permits.release();
        permits.release(); // a mistake, and nothing is thrown
        assertThat(permits.availablePermits()).isEqualTo(2);
    }

    @Test
    void aWokenThreadWaitsAgainIfAnotherWasFaster() throws InterruptedException {
        Background<Boolean> bob = Background.start(() -> take(Wait.DEADLINE)).awaitParked();
        synchronized (this) { // Bob is woken, but cannot go on until we let go of the lock
            add();
            assertThat(take(Duration.ZERO)).isTrue();
        }

        bob.awaitParked();
        add();
        assertThat(bob.result()).isTrue();
        assertThat(free).isZero();
    }

    @Test
    void aWaitOfLessThanAMillisecondEndsToo() {
        Background<Boolean> bob = Background.start(() -> take(Duration.ofNanos(900_000)));

        assertThat(bob.result()).isFalse();
    }

    private synchronized boolean take(Duration maxWait) throws InterruptedException {
        long deadline = System.nanoTime() + maxWait.toNanos();
        while (free == 0) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            NANOSECONDS.timedWait(this, left);
        }
        free--;
        return true;
    }

    private synchronized void add() {
        free++;
        notifyAll();
    }

    @Test
    void waitZeroHasNoTimeLimit() {
        long left = NANOSECONDS.toMillis(900_000);
        Thread bob = new Thread(new FutureTask<>(() -> waitForAnItem(left)));
        bob.start();

        Wait.until("Bob to wait", bob::getState, Thread.State.WAITING::equals); // with a limit, it is TIMED_WAITING
        add();
    }

    private synchronized int waitForAnItem(long millis) throws InterruptedException {
        while (free == 0) {
            wait(millis);
        }
        return free;
    }

    @Test
    void finallyReleasesAfterAnException() {
        Semaphore permits = new Semaphore(1);
        Runnable failing = () -> {
            throw new IllegalStateException();
        };

        assertThatThrownBy(() -> runWithPermit(permits, failing)).isInstanceOf(IllegalStateException.class);
        assertThat(permits.availablePermits()).isEqualTo(1);
    }

    private static void runWithPermit(Semaphore permits, Runnable work) throws InterruptedException {
        permits.acquire();
        try {
            work.run();
        } finally {
            permits.release();
        }
    }

    @Test
    void volatileDoesNotJoinACheckToItsAct() {
        CyclicBarrier bothHaveChecked = new CyclicBarrier(2);
        Callable<String> close = () -> {
            if (closed) {
                return "too late";
            }
            bothHaveChecked.await(10, SECONDS);
            closed = true;
            return "I closed it";
        };
        Background<String> alice = Background.start(close);
        Background<String> bob = Background.start(close);

        assertThat(alice.result()).isEqualTo("I closed it");
        assertThat(bob.result()).isEqualTo("I closed it");
    }

    @Test
    void getAndSetGivesFalseToOneThread() {
        AtomicBoolean flag = new AtomicBoolean();

        assertThat(Background.together(2, thread -> flag.getAndSet(true))).containsExactlyInAnyOrder(false, true);
    }

    @Test
    void anInterruptEndsAWaitAtAQueueAndClearsTheFlag() {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        Background<Boolean> bob = Background.start(() -> {
            assertThatThrownBy(queue::take).isInstanceOf(InterruptedException.class);
            return Thread.currentThread().isInterrupted();
        });
        bob.awaitParked().interrupt();

        assertThat(bob.result()).isFalse();
    }

    @Test
    void aSocketReadGoesOnAfterAnInterrupt() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket server = listener.accept()) {
            InputStream in = socket.getInputStream();
            Background<Integer> bob = Background.start(in::read);
            bob.awaitSocketRead();
            bob.interrupt();
            server.getOutputStream().write(42);
            assertThat(bob.result()).isEqualTo(42); // he was still reading

            Background<Integer> carol = Background.start(in::read);
            carol.awaitSocketRead();
            socket.close();
            assertThatThrownBy(carol::result).isInstanceOf(SocketException.class);
        }
    }
}
