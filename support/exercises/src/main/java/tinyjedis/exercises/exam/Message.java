package tinyjedis.exercises.exam;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/** One line from the exam to the checker. */
public record Message(Kind kind, String text) {
    private static final String MARK = "tinyjedis-exam ";

    public enum Kind {
        STARTING,
        EXHIBIT,
        PASSED,
        FAILED,
        /** Through no fault of the reader's code: there is no Redis, say. */
        CANNOT_RUN,
        /** Printed by the JVM itself. */
        NOISE
    }

    public static Message parse(String line) {
        if (!line.startsWith(MARK)) {
            return new Message(Kind.NOISE, line);
        }
        String[] words = line.split(" ", 3);
        return new Message(Kind.valueOf(words[1]), URLDecoder.decode(words[2], UTF_8));
    }

    String line() {
        return MARK + kind + " " + URLEncoder.encode(text, UTF_8);
    }
}
