package tinyjedis.playground;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why there is no position to show, in words for the reader. */
final class Trouble extends RuntimeException {
    private final String title;

    private Trouble(String title, String detail) {
        super(detail);
        this.title = title;
    }

    static Trouble inAddress(String detail) {
        return new Trouble("This address cannot be played", detail);
    }

    static Trouble inCode(String title, String detail) {
        return new Trouble(title, detail);
    }

    static Trouble thrown(String title, Throwable e) {
        return inCode(
                title,
                ExceptionUtils.getStackTrace(getRootCause(e)).lines().limit(4).collect(joining("\n")));
    }

    Map<String, ?> forPage() {
        return Map.of("trouble", Map.of("title", title, "detail", "" + getMessage()));
    }
}
