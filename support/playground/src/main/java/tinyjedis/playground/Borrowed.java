package tinyjedis.playground;

import org.jspecify.annotations.Nullable;
import tinyjedis.lab.LabException;
import tinyjedis.lab.Words;

/** Checks what a pool has lent, for the classes in src/main/wiring. */
public final class Borrowed {
    private static final Words WORDS = new Words("playground");

    private Borrowed() {}

    public static <T> T requireClient(@Nullable T client) {
        if (client == null) {
            LabException failure = new LabException(WORDS.text("nullClient"));
            failure.setStackTrace(new StackTraceElement[0]); // the pool has returned, so no frame is at fault
            throw failure;
        }
        return client;
    }
}
