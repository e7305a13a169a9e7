package tinyjedis;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Finds where a script's error ends.
 *
 * <p>Many Redis versions leave line breaks in that error, so its later lines look like more replies. The text may be a
 * user's, and may imitate any reply. So we send a token that nobody can guess, and read up to its echo.
 */
final class Fence {
    /** Sends a request behind all that was sent so far, and later drops its reply. */
    interface Sender {
        /** False if it cannot be sent now. */
        boolean trySend(Request request) throws IOException;
    }

    /** A line such as "-BUSY Redis is busy". */
    private static final Pattern REFUSAL = Pattern.compile("(^|\r\n)-[A-Z]+ [^\r]*+\r\n");

    /** Redis puts this behind the text of an error that a running script raises. */
    private static final Pattern END_OF_AN_ERROR = Pattern.compile(" script: \\w+, on ");

    private final String token = UUID.randomUUID().toString().toUpperCase(Locale.ROOT);
    private final Echo echo;
    private boolean refused;

    Fence(Echo echo) {
        this.echo = echo;
    }

    Request request() {
        return echo.of(token);
    }

    boolean wasRefused() {
        return refused;
    }

    /** Behind a reply that is known to be whole, the next reply is the echo's, whatever it says. */
    void skip(ReplyReader replies) throws IOException {
        refused = replies.read() instanceof Reply.SimpleError error
                && !error.message().contains(token);
    }

    /** Behind a script that has failed. Reads to the end of the echo, and returns the reply with its whole error. */
    Reply complete(Reply reply, ReplyReader replies, Sender sender) throws IOException {
        String ahead = replies.peekUntil(
                text -> text.contains(token) || REFUSAL.matcher(text).find());
        if (!ahead.contains(token)) {
            ahead = peekFurther(replies, sender);
        }
        if (ahead.contains(token)) {
            return join(reply, readToEcho(replies));
        }
        if (!isOneLine(reply, ahead)) {
            throw new ProtocolException("cannot tell where a script's error ends, because the echo was refused");
        }
        skip(replies);
        return reply;
    }

    /** Has the server refused the echo, or does the text imitate that? If a later echo comes first, it was refused. */
    private String peekFurther(ReplyReader replies, Sender sender) throws IOException {
        Fence later = new Fence(Echo.UNKNOWN_OPTION);
        if (!sender.trySend(later.request())) {
            throw new ProtocolException("cannot tell where a script's error ends, and cannot ask now");
        }
        return replies.peekUntil(text -> text.contains(token) || text.contains(later.token));
    }

    /** An error with a code, such as BUSY, has more lines only if a running script raised it. Then its end is ahead. */
    private static boolean isOneLine(Reply reply, String ahead) {
        return reply instanceof Reply.SimpleError error
                && !error.message().startsWith("ERR ")
                && !END_OF_AN_ERROR.matcher(ahead).find();
    }

    /** By lines and not by replies, because a false length in the text could reach beyond the echo. */
    private String readToEcho(ReplyReader replies) throws IOException {
        List<String> lines = new ArrayList<>();
        String line = replies.readLine();
        while (!line.contains(token)) {
            lines.add("  " + line); // two spaces, as from the servers that replace the line break
            line = replies.readLine();
        }
        if (line.equals(token)) {
            lines.remove(lines.size() - 1); // the echo is a bulk string, and that line was its length
        }
        return String.join("", lines);
    }

    private static Reply join(Reply reply, String rest) throws ProtocolException {
        if (reply instanceof Reply.SimpleError error) {
            return new Reply.SimpleError(error.message() + rest);
        }
        if (!rest.isEmpty() || hasItemsMadeOfAnError(reply.asList())) {
            throw new ProtocolException("a line break in a script's error has spoiled the reply");
        }
        return reply;
    }

    /**
     * In EXEC's array, false items can leave the count right, if one of them swallows true ones. That item then holds
     * the end of the error too.
     */
    private static boolean hasItemsMadeOfAnError(List<Reply> items) {
        return items.stream()
                .dropWhile(item -> !(item instanceof Reply.SimpleError))
                .filter(item -> !(item instanceof Reply.SimpleError))
                .anyMatch(item -> END_OF_AN_ERROR.matcher(item.toString()).find());
    }
}
