package tinyjedis.benchmarks;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open client. {@code pipeline} gets one key {@link Contender#PIPELINE_LENGTH} times. */
record Session(
        Function<byte[], byte @Nullable []> get,
        BiFunction<byte[], byte[], String> set,
        Function<byte[], List<byte[]>> pipeline,
        Runnable close) {

    @SuppressWarnings({"DoNotCallSuggester", "TypeParameterUnusedInFormals"}) // stands for any operation
    static <T> T unsupported(byte[]... arguments) {
        throw new UnsupportedOperationException();
    }
}
