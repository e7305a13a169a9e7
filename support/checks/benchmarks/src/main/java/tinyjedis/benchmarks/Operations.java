package tinyjedis.benchmarks;

import static tinyjedis.lab.Bytes.utf8;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;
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

/**
 * What JMH runs. A wrong reply ends the run. Every operation is timed here, because JMH's own figures would favour an
 * unfair client: its rate is a sum of each thread's own, and its percentiles come from a sample.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Operations {
    static Redis redis;
    static Histogram nanos;
    static long elapsedNanos;

    @Param("LOOPBACK")
    Link link;

    @Param("POOL")
    Contender contender;

    private Relay relay;
    private Session session;
    private long startNanos;
    private volatile boolean closed;

    /** One thread's own key and value, so that another thread's reply would be noticed. */
    @State(Scope.Thread)
    public static class Own {
        @Param("16")
        int valueBytes;

        byte[] key;
        byte[] value;

        @Setup
        public void store(ThreadParams thread) {
            key = utf8("key:" + thread.getThreadIndex());
            value = new byte[valueBytes];
            new Random(thread.getThreadIndex()).nextBytes(value);
            synchronized (Own.class) {
                redis.admin().set(key, value);
            }
        }
    }

    @Setup
    public void open(BenchmarkParams params) {
        relay = new Relay(redis, Duration.ofMillis(1));
        session = contender.open(link.isDelayed() ? relay : redis, params.getThreads());
        for (int core = 0; link.isBusy() && core < Runtime.getRuntime().availableProcessors(); core++) {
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
        nanos = new AtomicHistogram(Duration.ofMinutes(1).toNanos(), 2);
        startNanos = System.nanoTime();
    }

    @TearDown(Level.Iteration)
    public void stopTiming() {
        elapsedNanos = System.nanoTime() - startNanos;
    }

    @TearDown
    public void close() {
        closed = true;
        session.close().run();
        relay.close();
    }

    @Benchmark
    public void get(Own own) {
        record(System.nanoTime(), Arrays.equals(session.get().apply(own.key), own.value));
    }

    @Benchmark
    public void set(Own own) {
        record(System.nanoTime(), session.set().apply(own.key, own.value).equals("OK"));
    }

    @Benchmark
    public void pipeline(Own own) {
        long start = System.nanoTime();
        List<byte[]> values = session.pipeline().apply(own.key);
        record(
                start,
                values.stream().filter(value -> Arrays.equals(value, own.value)).count() == Contender.PIPELINE_LENGTH);
    }

    private void record(long start, boolean right) {
        nanos.recordValue(System.nanoTime() - start);
        if (!right) {
            throw new IllegalStateException(contender.label + " got a wrong reply");
        }
    }
}
