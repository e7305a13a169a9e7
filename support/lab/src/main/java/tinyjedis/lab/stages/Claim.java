package tinyjedis.lab.stages;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An assertion that goes on record in the {@link Story} before its call is made, as the call may never return. */
public final class Claim<T> {
    /** Its message is the whole story. */
    public static final class Refuted extends AssertionError {
        private Refuted(String came, @Nullable Throwable cause) {
            super("\n" + Story.endingWith(came), cause);
        }
    }

    private final String subject;
    private final Callable<T> call;

    private Claim(String subject, Callable<T> call) {
        this.subject = subject;
        this.call = call;
    }

    public static <T> Claim<T> claim(String subject, Callable<T> call) {
        return new Claim<>(subject, call);
    }

    public void gives(@Nullable T expected) {
        T actual = make(Words.of(expected));
        settle(Objects.deepEquals(expected, actual), () -> Words.of(actual) + Words.firstDifference(expected, actual));
    }

    public T gives(String expected, Predicate<T> isRight) {
        T actual = make(expected);
        settle(isRight.test(actual), () -> Words.of(actual));
        return actual;
    }

    public T succeeds() {
        return gives("it returns, and throws nothing", anything -> true);
    }

    public <E extends Throwable> E throwsA(Class<E> type) {
        Story.openClaim(subject, "it throws " + type.getSimpleName());
        T returned;
        try {
            returned = call.call();
        } catch (Throwable e) {
            if (!type.isInstance(e) || Words.objectionIn(e).isPresent()) {
                throw new Refuted(Words.ofThrown(e), e);
            }
            Story.settleClaim();
            return type.cast(e);
        }
        throw new Refuted("it threw nothing, and returned " + Words.of(returned), null);
    }

    private T make(String expected) {
        Story.openClaim(subject, expected);
        try {
            return call.call();
        } catch (Throwable e) {
            throw new Refuted(Words.ofThrown(e), e);
        }
    }

    private static void settle(boolean holds, Supplier<String> came) {
        if (!holds) {
            throw new Refuted(came.get(), null);
        }
        Story.settleClaim();
    }
}
