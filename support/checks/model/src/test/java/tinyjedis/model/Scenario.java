package tinyjedis.model;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jetbrains.lincheck.Lincheck;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.PoolTimeoutException;
import tinyjedis.RedisClientPool;
import tinyjedis.RedisException;

/** Two threads on a pool of one. Each connection must have one owner, and no slot may be lost or gained. */
@SuppressWarnings("StaticAssignmentOfThrowable")
enum Scenario {
    TWO_CLOSES_OF_ONE_CLIENT {
        @Override
        void play() {
            Client alice = pool.getClient();
            race(alice::close, alice::close);
            requireOneSlot();
        }
    },
    A_CLOSE_AGAINST_A_COMMAND {
        @Override
        void play() {
            Client alice = pool.getClient();
            race(() -> alice.incr("a"), () -> {
                alice.close();
                Client bob = pool.getClient();
                sockets.forEach(FakeSocket::pretendARequestIsOut); // if Alice writes now, the socket reports two owners
                bob.close();
            });
            requireOneSlot();
        }
    },
    TWO_BORROWERS {
        @Override
        void play() {
            borrowAndReturn();
            race(Scenario::borrowAndReturn, Scenario::borrowAndReturn);
            requireOneSlot();
        }
    },
    CLOSING_THE_POOL_AGAINST_A_BORROW_AND_ITS_RETURN {
        @Override
        void play() {
            race(Scenario::borrowAndReturn, pool::close);
            require(sockets.stream().allMatch(Socket::isClosed), "a connection outlived its pool");
        }
    },
    A_CONNECTOR_THAT_FAILS {
        @Override
        void play() {
            failNextConnect.set(true);
            race(Scenario::borrowAndReturn, Scenario::borrowAndReturn);
            requireOneSlot();
        }
    };

    static final int SCHEDULES = 300;

    // Static, because otherwise Lincheck on JDK 25 thinks that only one thread uses them, and checks nothing.
    static RedisClientPool pool;
    static List<FakeSocket> sockets;
    static AtomicBoolean failNextConnect;
    static volatile Throwable thrown;

    abstract void play();

    public static void main(String[] name) {
        Scenario scenario = valueOf(name[0]);
        // Lincheck's threads would keep the JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        Lincheck.runConcurrentTest(SCHEDULES, () -> {
            sockets = new CopyOnWriteArrayList<>();
            failNextConnect = new AtomicBoolean();
            thrown = null;
            pool = new RedisClientPool(Scenario::connect, 1, Duration.ZERO); // the checker's clock stands still
            scenario.play();
        });
        System.out.println("no failure in " + SCHEDULES + " schedules");
        System.exit(0);
    }

    private static Connection connect() throws IOException {
        if (failNextConnect.getAndSet(false)) {
            throw new IOException("the network is down");
        }
        FakeSocket socket = new FakeSocket();
        sockets.add(socket);
        return new Connection(socket);
    }

    static void borrowAndReturn() {
        pool.getClient().close();
    }

    static void race(Runnable first, Runnable second) {
        List<Thread> threads = List.of(new Thread(() -> attempt(first)), new Thread(() -> attempt(second)));
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            try {
                thread.join(); // Lincheck itself reports a thread that never ends
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        if (thrown != null) {
            throw new AssertionError(thrown.getMessage(), thrown);
        }
    }

    private static void attempt(Runnable work) {
        try {
            work.run();
        } catch (RedisException | IllegalStateException refused) {
            // The thread that comes second may be refused. That is no failure.
        } catch (RuntimeException | AssertionError e) {
            thrown = e;
        }
    }

    static void requireOneSlot() {
        require(canBorrow(), "a slot was lost");
        require(!canBorrow(), "a slot was gained");
    }

    private static boolean canBorrow() {
        try {
            return pool.getClient() != null;
        } catch (PoolTimeoutException e) {
            return false;
        }
    }

    static void require(boolean invariant, String otherwise) {
        if (!invariant) {
            throw new AssertionError(otherwise);
        }
    }
}
