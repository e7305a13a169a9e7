package tinyjedis.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.PoolTimeoutException;
import tinyjedis.RedisClientPool;
import tinyjedis.lab.threads.ChildJvm;

/** Threads borrow in a JVM with a small heap, which we fill again and again. Chance decides which call fails. */
class OutOfMemoryTest {
    private static final int SIZE = 8;
    private static final int SHORTAGES = 15;

    private static volatile boolean done;
    private static volatile Object[] ballast;

    @Test
    void aPassingShortageOfMemoryCostsNoSlot() throws IOException {
        assertThat(ChildJvm.outputOf(getClass(), "", "-Xmx16m", "-XX:+UseSerialGC"))
                .contains("capacity: " + SIZE + "\n");
    }

    public static void main(String[] args) throws InterruptedException {
        RedisClientPool pool = new RedisClientPool(() -> new Connection(new FakeSocket()), SIZE, Duration.ofMillis(10));
        List<Thread> borrowers = Stream.generate(() -> new Thread(() -> borrowUntilDone(pool)))
                .limit(2 * SIZE)
                .toList();
        capacity(pool); // loads the classes while there is room
        borrowers.forEach(Thread::start);
        for (int i = 0; i < SHORTAGES; i++) {
            fillTheHeap();
        }
        done = true;
        for (Thread borrower : borrowers) {
            borrower.join(10_000);
        }
        System.out.print("capacity: " + capacity(pool) + "\n");
        System.exit(0);
    }

    private static void borrowUntilDone(RedisClientPool pool) {
        while (!done) {
            try (Client client = pool.getClient()) {
                client.incr("counter");
            } catch (OutOfMemoryError | RuntimeException e) {
                // Try again, as a server would with its next request.
            }
        }
    }

    private static void fillTheHeap() {
        for (int slots = 1 << 16; slots > 0; slots /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[slots];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces fill the gaps.
            }
        }
        ballast = null;
    }

    private static int capacity(RedisClientPool pool) {
        List<Client> held = new ArrayList<>();
        try {
            while (held.size() <= SIZE) {
                held.add(pool.getClient());
            }
        } catch (PoolTimeoutException e) {
            // Every slot is lent.
        }
        held.forEach(Client::close);
        return held.size();
    }
}
