package tinyjedis.exercises.runner;

import org.jspecify.annotations.Nullable;
import tinyjedis.lab.stages.ReadableValues;

/**
 * Keeps the exception that a failed assertion shows. AssertJ only prints it, and a report needs its stack to name the
 * reader's line.
 */
final class ShownException extends ReadableValues {
    private volatile @Nullable Throwable shown;

    @Override
    public @Nullable String toStringOf(@Nullable Object value) {
        if (value instanceof Throwable thrown) {
            shown = thrown;
            return thrown.getClass().getSimpleName();
        }
        return super.toStringOf(value);
    }

    /** The same failure, with that exception as its cause. */
    Throwable attachTo(Throwable failure) {
        if (shown == null || !(failure instanceof AssertionError) || failure.getCause() != null) {
            return failure;
        }
        AssertionError explained = new AssertionError(("" + failure.getMessage()).strip(), shown);
        explained.setStackTrace(failure.getStackTrace());
        return explained;
    }
}
