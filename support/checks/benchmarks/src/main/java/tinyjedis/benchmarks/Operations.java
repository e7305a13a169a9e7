package tinyjedis.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.ThreadParams;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.wire.Relay;

/** What JMH times. A wrong reply ends the run. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Operations {
    static Redis redis;
    static Stopwatch.Reading lastReading;

    @Param("LOOPBACK")
    Link link;

    @Param("POOL")
    Contender contender;

    private Relay relay;
    private Session session;
    private Stopwatch stopwatch;
    private volatile boolean closed;

    @State(Scope.Thread)
    public static class Own {
        @Param("16")
        int valueBytes;

        Entry entry;

        @Setup
        public void store(ThreadParams thread) {
            entry = new Entry(thread.getThreadIndex(), valueBytes);
            synchronized (Own.class) {
                redis.admin().set(entry.key, entry.value);
            }
        }
    }

    @Setup
    public void open(BenchmarkParams params) {
        relay = new Relay(redis, Link.DELAY);
        session = contender.open(link == Link.DELAYED ? relay : redis, params.getThreads());
        for (int core = 0; link == Link.BUSY && core < Runtime.getRuntime().availableProcessors(); core++) {
            new Thread(this::keepACoreBusy).start();
        }
    }

    private void keepACoreBusy() {
        while (!closed) {
            Blackhole.consumeCPU(1000);
        }
    }

    @Setup(Level.Iteration)
    public void startTiming() {
        stopwatch = new Stopwatch();
    }

    @TearDown(Level.Iteration)
    public void stopTiming() {
        lastReading = stopwatch.read();
    }

    @TearDown
    public void close() {
        closed = true;
        session.close.run();
        relay.close();
    }

    @Benchmark
    public void get(Own own) {
        record(System.nanoTime(), session.get(own.entry));
    }

    @Benchmark
    public void set(Own own) {
        record(System.nanoTime(), session.set(own.entry));
    }

    @Benchmark
    public void pipeline(Own own) {
        record(System.nanoTime(), session.getMany(own.entry));
    }

    private void record(long start, boolean right) {
        stopwatch.record(start);
        if (!right) {
            throw new IllegalStateException(contender.label + " got a wrong reply");
        }
    }
}
