package docs;

import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** The examples of docs/concurrency.md. They use only the JDK and AssertJ. */
class ConcurrencyTest {
    private int free;
    private volatile boolean closed;

    @Test
    void aThreadRunsATaskBesideOurs() throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> 6 * 7);
        new Thread(task).start();

        assertThat(task.get(10, SECONDS)).isEqualTo(42);
    }

    @Test
    void getThrowsIfTheTaskThrew() {
        FutureTask<Integer> task = new FutureTask<>(() -> Integer.parseInt("kiwi"));
        start(task);

        assertThatThrownBy(() -> task.get(10, SECONDS)).hasCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void anExecutorEndsOnlyAfterShutdown() throws InterruptedException {
        AtomicInteger done = new AtomicInteger();
        ExecutorService executor = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 5; i++) {
            executor.execute(done::incrementAndGet);
        }
        assertThat(executor.awaitTermination(10, MILLISECONDS)).isFalse(); // its threads wait for more tasks

        executor.shutdown();
        assertThat(executor.awaitTermination(10, SECONDS)).isTrue();
        assertThat(done).hasValue(5);
    }

    @Test
    void aLatchOpensWhenItsCountReachesZero() throws InterruptedException {
        CountDownLatch latch = new CountDownLatch(2);
        latch.countDown();
        assertThat(latch.await(10, MILLISECONDS)).isFalse();

        new Thread(latch::countDown).start();
        assertThat(latch.await(10, SECONDS)).isTrue();
    }

    @Test
    void synchronizedLetsOneThreadInAtATime() throws Exception {
        Object lock = new Object();
        FutureTask<String> bob = new FutureTask<>(() -> {
            synchronized (lock) {
                return "Bob is in";
            }
        });
        synchronized (lock) {
            awaitState(start(bob), BLOCKED);
        }
        assertThat(bob.get(10, SECONDS)).isEqualTo("Bob is in");
    }

    @Test
    void aQueueMakesAThreadWaitUntilItHasAnItem() throws Exception {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        assertThat(queue.poll(10, MILLISECONDS)).isNull();

        FutureTask<String> bob = new FutureTask<>(queue::take);
        awaitState(start(bob), WAITING);
        queue.add("kiwi");
        assertThat(bob.get(10, SECONDS)).isEqualTo("kiwi");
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
    void aWokenThreadWaitsAgainIfAnotherWasFaster() throws Exception {
        FutureTask<Boolean> bob = new FutureTask<>(() -> take(Duration.ofSeconds(10)));
        Thread bobsThread = start(bob);
        awaitState(bobsThread, TIMED_WAITING);
        synchronized (this) {
            add();
            awaitState(bobsThread, BLOCKED); // Bob is woken, but cannot go on until we release the lock
            assertThat(take(Duration.ZERO)).isTrue();
        }

        awaitState(bobsThread, TIMED_WAITING);
        add();
        assertThat(bob.get(10, SECONDS)).isTrue();
        assertThat(free).isZero();
    }

    @Test
    void aWaitOfLessThanAMillisecondEndsToo() throws InterruptedException {
        assertThat(take(Duration.ofNanos(900_000))).isFalse();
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
        Thread bob = start(new FutureTask<>(() -> waitForAnItem(left)));

        awaitState(bob, WAITING); // with a limit, it is TIMED_WAITING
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
    void volatileDoesNotJoinACheckToItsAct() throws Exception {
        CountDownLatch bothHaveChecked = new CountDownLatch(2);
        Callable<String> close = () -> {
            if (closed) {
                return "too late";
            }
            bothHaveChecked.countDown();
            assertThat(bothHaveChecked.await(10, SECONDS)).isTrue();
            closed = true;
            return "I closed it";
        };

        assertThat(onTwoThreads(close)).containsExactly("I closed it", "I closed it");
    }

    @Test
    void getAndSetGivesFalseToOneThread() throws Exception {
        AtomicBoolean flag = new AtomicBoolean();

        assertThat(onTwoThreads(() -> flag.getAndSet(true))).containsExactlyInAnyOrder(false, true);
    }

    @Test
    void anInterruptEndsAWaitAtAQueueAndClearsTheFlag() throws Exception {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        FutureTask<Boolean> bob = new FutureTask<>(() -> {
            assertThatThrownBy(queue::take).isInstanceOf(InterruptedException.class);
            return Thread.currentThread().isInterrupted();
        });
        Thread bobsThread = start(bob);
        awaitState(bobsThread, WAITING);
        bobsThread.interrupt();

        assertThat(bob.get(10, SECONDS)).isFalse();
    }

    @Test
    void aSocketReadGoesOnAfterAnInterruptAndEndsWhenTheSocketCloses() throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket server = listener.accept()) {
            InputStream in = socket.getInputStream();
            FutureTask<Integer> bob = new FutureTask<>(in::read);
            Thread bobsThread = start(bob);
            awaitSocketRead(bobsThread);
            bobsThread.interrupt();
            server.getOutputStream().write(42);
            assertThat(bob.get(10, SECONDS)).isEqualTo(42); // he was still reading

            FutureTask<Integer> carol = new FutureTask<>(in::read);
            awaitSocketRead(start(carol));
            socket.close();
            assertThatThrownBy(() -> carol.get(10, SECONDS)).hasCauseInstanceOf(SocketException.class);
        }
    }

    private static <T> List<T> onTwoThreads(Callable<T> work) throws Exception {
        FutureTask<T> alice = new FutureTask<>(work);
        FutureTask<T> bob = new FutureTask<>(work);
        start(alice);
        start(bob);
        return List.of(alice.get(10, SECONDS), bob.get(10, SECONDS));
    }

    private static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    private static void awaitState(Thread thread, Thread.State state) {
        awaitUntil(() -> thread.getState() == state);
    }

    /** A thread that reads a socket is RUNNABLE, so only its stack shows that it waits. */
    private static void awaitSocketRead(Thread thread) {
        awaitUntil(() -> Arrays.toString(thread.getStackTrace()).contains("SocketInputStream.read"));
    }

    private static void awaitUntil(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - start).as("nanoseconds waited").isLessThan(SECONDS.toNanos(10));
            Thread.onSpinWait();
        }
    }
}
