package tinyjedis.lab.race;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.show;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import tinyjedis.lab.threads.Background;

/** Lets threads run free on their own keys, and prints what they got done. */
public final class Throughput {
    private Throughput() {}

    public static void measure(String name, int threads, int getsEach, Subject.Get get) {
        long start = System.nanoTime();
        List<Long> rightPerThread = Background.together(threads, thread -> {
            Caller caller = Caller.ALL.get(thread % Caller.ALL.size());
            return IntStream.range(0, getsEach)
                    .filter(i -> caller.value().equals(get.apply(caller.key())))
                    .count();
        });
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        long right = rightPerThread.stream().mapToLong(Long::longValue).sum();
        int asked = threads * getsEach;
        show("  %-14s %s of %s right in %s ms: %s requests/s"
                .formatted(name, right, asked, millis, asked * 1000L / millis));
        expect(right == asked, "every reply to be right");
    }
}
