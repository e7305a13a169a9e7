package tinyjedis.answers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.commons.lang3.function.FailableRunnable;
import redis.clients.jedis.Jedis;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.race.ConductedSocket;
import tinyjedis.lab.race.Subject;

/** Locks and pools as readers write them, right and wrong. They are outside the lab's package, as a reader's are. */
public final class Answers {
    public interface Step extends FailableRunnable<Exception> {}

    /** What a client does around each command. */
    public interface Guard {
        String around(Callable<String> command) throws Exception;

        default void close() {}
    }

    public static final Step NOTHING = () -> {};

    @SuppressWarnings("ThreadPriorityCheck") // it is the answer under test
    public static final Step YIELD = Thread::yield;

    private Answers() {}

    public static Step sleep(int millis) {
        return () -> Thread.sleep(millis);
    }

    public static Step park(int millis) {
        return () -> LockSupport.parkNanos(MILLISECONDS.toNanos(millis));
    }

    public static Step awaitNobody(int millis) {
        return () -> new CountDownLatch(1).await(millis, MILLISECONDS);
    }

    public static Step compute(int millis) {
        return () -> {
            long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
            while (System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
        };
    }

    public static Guard noLock(Step pause) {
        return between(pause, NOTHING);
    }

    public static Guard monitor(Step pause) {
        Object monitor = new Object();
        return command -> {
            pause.run();
            synchronized (monitor) {
                return between(pause, pause).around(command);
            }
        };
    }

    public static Guard reentrantLock() {
        Lock lock = new ReentrantLock();
        return between(() -> lock.lock(), lock::unlock);
    }

    public static Guard goesOnAfterATimeout() {
        Lock lock = new ReentrantLock();
        return command -> between(NOTHING, lock.tryLock(1, HOURS) ? lock::unlock : NOTHING)
                .around(command);
    }

    public static Guard semaphore() {
        Semaphore permit = new Semaphore(1);
        return between(() -> permit.acquire(), permit::release);
    }

    public static Guard twoPermits() {
        Semaphore permits = new Semaphore(2);
        return between(() -> permits.acquire(), permits::release);
    }

    public static Guard flag(Step whileTaken) {
        AtomicBoolean isTaken = new AtomicBoolean();
        Step take = () -> {
            while (!isTaken.compareAndSet(false, true)) {
                whileTaken.run();
            }
        };
        return between(take, () -> isTaken.set(false));
    }

    public static Guard waitAndNotify(int timeoutMillis) {
        AtomicBoolean isTaken = new AtomicBoolean();
        Object monitor = new Object();
        Step take = () -> {
            synchronized (monitor) {
                while (isTaken.getAndSet(true)) {
                    monitor.wait(timeoutMillis);
                }
            }
        };
        return between(take, () -> {
            synchronized (monitor) {
                isTaken.set(false);
                monitor.notifyAll();
            }
        });
    }

    /** One helper is a lock. More are not. */
    public static Guard helperThreads(int count, Step pause) {
        ExecutorService helpers = Executors.newFixedThreadPool(count);
        return new Guard() {
            @Override
            public String around(Callable<String> command) throws Exception {
                return helpers.submit(() -> noLock(pause).around(command)).get();
            }

            @Override
            public void close() {
                helpers.shutdown();
            }
        };
    }

    private static Guard between(Step before, Step after) {
        return command -> {
            before.run();
            try {
                return command.call();
            } finally {
                after.run();
            }
        };
    }

    public static Subject.Factory client(Supplier<Guard> guards) {
        return sockets -> {
            Jedis jedis = new Jedis(ConductedSocket.forJedis(sockets));
            jedis.connect();
            Guard guard = guards.get();
            return new Subject(key -> Failable.call(() -> guard.around(() -> jedis.get(key))), jedis::set, () -> {
                guard.close();
                jedis.close();
            });
        };
    }

    /** The lock is fair, so a thread that waits to write gets it between another's write and read. */
    public static Subject locksWriteAndReadSeparately(Supplier<Socket> sockets) {
        Socket socket = sockets.get();
        Lock lock = new ReentrantLock(true);
        Guard guard = between(() -> lock.lock(), lock::unlock);
        Subject.Get get = key -> Failable.call(() -> {
            guard.around(() -> {
                socket.getOutputStream()
                        .write(Bytes.utf8("*2\r\n$3\r\nGET\r\n$" + key.length() + "\r\n" + key + "\r\n"));
                return "";
            });
            return guard.around(() -> {
                byte[] reply = new byte[100];
                return new String(reply, 0, socket.getInputStream().read(reply), UTF_8).split("\r\n", -1)[1];
            });
        });
        return new Subject(get, (key, value) -> "not used", () -> IOUtils.closeQuietly(socket));
    }

    public interface Borrow extends FailableFunction<BlockingQueue<Jedis>, Jedis, Exception> {}

    public static Borrow waitsAnHour() {
        return idle -> idle.poll(1, HOURS);
    }

    public static Borrow polls(Step pause) {
        return idle -> {
            Jedis jedis;
            while ((jedis = idle.poll()) == null) {
                pause.run();
            }
            return jedis;
        };
    }

    public static Borrow lendsTwice(Step pause) {
        return idle -> {
            pause.run();
            return idle.peek();
        };
    }

    public static Subject.Factory poolOfTwo(Borrow borrow) {
        return sockets -> {
            List<Jedis> all = Stream.generate(() -> new Jedis(ConductedSocket.forJedis(sockets)))
                    .limit(2)
                    .toList();
            all.forEach(Jedis::connect);
            BlockingQueue<Jedis> idle = new LinkedBlockingQueue<>(all);
            Subject.Get get = key -> {
                Jedis jedis = Failable.apply(borrow, idle);
                try {
                    return jedis.get(key);
                } finally {
                    idle.add(jedis);
                }
            };
            return new Subject(get, all.get(0)::set, () -> all.forEach(Jedis::close));
        };
    }
}
