package tinyjedis.bonus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tinyjedis.RedisException;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.ChildJvm;

/** Memory really runs out, so the client gets a small JVM of its own. */
class OutOfMemoryTest {
    @Test
    void everyCallerGoesOnWhenMemoryIsBackAndAnUnclosedClientLetsTheJvmEnd() throws IOException {
        String port = String.valueOf(ThrowawayRedis.forTest().port());

        assertThat(ChildJvm.outputOf(Program.class, port, "-Xmx6m", "-XX:+UseSerialGC"))
                .endsWith("wrong replies: 0, and then: alive");
    }

    static final class Program {
        private static final int CALLERS = 8;
        private static final int SHORTAGES = 10;
        private static final AtomicInteger wrong = new AtomicInteger();
        private static volatile boolean stopped;

        @SuppressWarnings("UnusedVariable") // it only has to stay reachable
        private static Object[] ballast;

        private Program() {}

        public static void main(String[] args) throws InterruptedException {
            MultiplexedClient client = new MultiplexedClient(Endpoint.LOOPBACK, Integer.parseInt(args[0]));
            echo(client, "A class that first loads during a shortage could stay unusable.");
            List<Thread> callers = IntStream.range(0, CALLERS)
                    .mapToObj(number -> new Thread(() -> keepCalling(client, "caller " + number)))
                    .toList();
            callers.forEach(Thread::start);
            for (int i = 0; i < SHORTAGES; i++) {
                useUpAllMemory();
                ballast = null;
                tryCall(client, "main");
            }
            stopped = true;
            for (Thread caller : callers) {
                caller.join();
            }
            System.out.print("wrong replies: " + wrong + ", and then: " + echo(client, "alive"));
        }

        private static void useUpAllMemory() {
            for (int size = 4096; size > 0; size /= 8) {
                try {
                    while (true) {
                        Object[] link = new Object[size];
                        link[0] = ballast;
                        ballast = link;
                    }
                } catch (OutOfMemoryError e) {
                    // Smaller pieces fill the gaps.
                }
            }
        }

        private static void keepCalling(MultiplexedClient client, String token) {
            while (!stopped) {
                tryCall(client, token);
            }
        }

        private static void tryCall(MultiplexedClient client, String token) {
            try {
                if (!echo(client, token).equals(token)) {
                    wrong.incrementAndGet();
                }
            } catch (OutOfMemoryError | RedisException e) {
                // A call may fail. It may not hang.
            }
        }

        private static String echo(MultiplexedClient client, String token) {
            return client.call("ECHO", token).asText();
        }
    }
}
