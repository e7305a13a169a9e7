package tinyjedis.lab.stages;

import static org.apache.commons.lang3.StringUtils.abbreviateMiddle;

import java.lang.reflect.RecordComponent;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.assertj.core.presentation.StandardRepresentation;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tinyjedis.lab.Bytes;

/** Makes AssertJ show bytes as {@code +OK\r\n}, and not as numbers. JUnit finds it through META-INF/services. */
public class ReadableValues extends StandardRepresentation implements BeforeAllCallback {
    private static final int LONGEST = 130;

    @Override
    public void beforeAll(ExtensionContext context) {
        Assertions.useRepresentation(this);
    }

    @Override
    public @Nullable String toStringOf(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.length == 0 ? "no bytes" : cut(Bytes.visible(bytes), bytes.length + " bytes");
        }
        if (value instanceof String text) {
            return cut('"' + Bytes.printable(text).replace("\n", "\\n") + '"', text.length() + " characters");
        }
        if (value instanceof Record reply && reply.getClass().getRecordComponents().length == 1) {
            Object inner = onlyComponent(reply);
            return reply.getClass().getSimpleName()
                    + (inner instanceof List ? toStringOf(inner) : "[" + toStringOf(inner) + "]");
        }
        return super.toStringOf(value);
    }

    private static String cut(String shown, String size) {
        return shown.length() <= LONGEST ? shown : abbreviateMiddle(shown, "...", LONGEST / 2) + " (" + size + ")";
    }

    private static @Nullable Object onlyComponent(Record reply) {
        RecordComponent component = reply.getClass().getRecordComponents()[0];
        try {
            return component.getAccessor().invoke(reply);
        } catch (ReflectiveOperationException e) {
            return reply.toString();
        }
    }
}
