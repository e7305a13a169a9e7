package tinyjedis.benchmarks;

import static tinyjedis.lab.Bytes.utf8;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thread's own key and value, so that another thread's reply would be noticed. */
final class Entry {
    final byte[] key;
    final byte[] value;

    Entry(int thread, int size) {
        key = utf8("key:" + thread);
        value = new byte[size];
        new Random(thread).nextBytes(value);
    }

    boolean is(byte @Nullable [] reply) {
        return Arrays.equals(reply, value);
    }

    <T> boolean isEach(List<T> replies, Function<T, byte[]> bytes) {
        return replies.size() == Contender.PIPELINE_LENGTH
                && replies.stream().allMatch(reply -> is(bytes.apply(reply)));
    }
}
