package tinyjedis.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;
import tinyjedis.lab.server.Redis;

/** What JMH times. A wrong reply ends the run. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Operations {
    static Redis redis;

    @Param("POOL")
    Contender contender;

    private Session session;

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
    public void open() {
        session = contender.open(redis);
    }

    @TearDown
    public void close() {
        session.close.run();
    }

    @Benchmark
    public void get(Own own) {
        check(session.get(own.entry));
    }

    @Benchmark
    public void set(Own own) {
        check(session.set(own.entry));
    }

    @Benchmark
    public void pipeline(Own own) {
        check(session.getMany(own.entry));
    }

    private void check(boolean right) {
        if (!right) {
            throw new IllegalStateException(contender.label + " got a wrong reply");
        }
    }
}
