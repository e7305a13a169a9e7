package tinyjedis.bonus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** Text as Redis receives it. */
final class Utf8 {
    private Utf8() {}

    static byte[] bytes(String text) {
        return Objects.requireNonNull(text, "a key, value or argument is null").getBytes(UTF_8);
    }

    static byte[][] bytes(String[] texts) {
        return Arrays.stream(texts).map(Utf8::bytes).toArray(byte[][]::new);
    }
}
