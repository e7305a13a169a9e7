package tinyjedis.playground;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCauseMessage;

import java.util.Map;

/** Why there is no position to show, in words for the reader. */
final class Trouble extends RuntimeException {
    private final String title;

    Trouble(String title, String detail) {
        super(detail);
        this.title = title;
    }

    static Trouble inAddress(String detail) {
        return new Trouble("This address cannot be played", detail);
    }

    static Trouble of(Throwable e) {
        return e instanceof Trouble trouble
                ? trouble
                : new Trouble(
                        "The playground could not run this",
                        getRootCauseMessage(e) + "\nPress Ctrl-C in the terminal, and start the playground again.");
    }

    Map<String, ?> forPage() {
        return Map.of("trouble", Map.of("title", title, "detail", "" + getMessage()));
    }
}
