package tinyjedis.lab.stages;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Bytes;

/** Values and exceptions as a failure report shows them: bytes as RESP text, and nothing that a terminal would obey. */
public final class Words {
    private static final int LONGEST = 130;
    private static final int CONTEXT_BYTES = 8;

    private Words() {}

    public static String of(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            byte[] start = Arrays.copyOf(bytes, Math.min(bytes.length, LONGEST + 1));
            return bytes.length == 0 ? "no bytes" : cut(Bytes.visible(start), bytes.length + " bytes");
        }
        if (value instanceof String text) {
            return cut('"' + escaped(abbreviate(text, LONGEST + 1)) + '"', text.length() + " characters");
        }
        if (value instanceof Collection<?> items) {
            return cut(items.stream().map(Words::of).collect(joining(", ", "[", "]")), items.size() + " items");
        }
        if (value instanceof Enum<?> phrase) {
            return phrase.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
        if (value instanceof Record record) {
            return Arrays.stream(record.getClass().getRecordComponents())
                    .map(component -> of(read(component, record)))
                    .collect(joining(", ", record.getClass().getSimpleName() + "(", ")"));
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        return "a " + value.getClass().getSimpleName();
    }

    public static String ofThrown(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        if (root instanceof UnsupportedOperationException && ("" + root.getMessage()).endsWith("not written yet")) {
            return escaped("" + root.getMessage());
        }
        if (root instanceof OutOfMemoryError) {
            return "it ran out of memory. Does a loop collect data without ever ending?";
        }
        return objectionIn(thrown)
                .orElse("it threw " + named(thrown) + (root.equals(thrown) ? "" : ", caused by " + named(root)));
    }

    static Optional<String> objectionIn(Throwable thrown) {
        return ExceptionUtils.stream(thrown)
                .filter(Objection.class::isInstance)
                .map(objection -> "" + objection.getMessage())
                .findFirst();
    }

    /** Empty unless both are bytes, and too many to compare at a glance. */
    static String firstDifference(@Nullable Object expected, @Nullable Object actual) {
        if (!(expected instanceof byte[] wanted && actual instanceof byte[] got) || wanted.length < LONGEST / 2) {
            return "";
        }
        int at = Arrays.mismatch(wanted, got);
        return "\nThey part at byte %s:\nexpected %s\ncame     %s".formatted(at, around(wanted, at), around(got, at));
    }

    private static String around(byte[] bytes, int at) {
        int from = Math.max(0, at - CONTEXT_BYTES);
        return of(Arrays.copyOfRange(bytes, from, Math.min(bytes.length, at + CONTEXT_BYTES)));
    }

    private static String named(Throwable thrown) {
        String message = thrown.getMessage();
        return thrown.getClass().getSimpleName()
                + (message == null ? "" : " (" + abbreviate(escaped(message), LONGEST) + ")");
    }

    private static String escaped(String text) {
        return StringEscapeUtils.escapeJava(text).replace("\\\"", "\"");
    }

    private static String cut(String shown, String size) {
        return shown.length() <= LONGEST ? shown : shown.substring(0, LONGEST / 3) + "... (" + size + ")";
    }

    private static @Nullable Object read(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            return e;
        }
    }
}
