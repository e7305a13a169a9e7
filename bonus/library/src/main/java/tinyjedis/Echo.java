package tinyjedis;

import java.util.List;
import tinyjedis.internal.Utf8;

/** The commands that make Redis repeat a token. */
enum Echo {
    ECHO,
    PING,
    EVAL,

    /** Its error holds the token, whatever the user is allowed to run. */
    UNKNOWN_COMMAND,

    /** Its error holds the token even before the login, where Valkey does not repeat an unknown command. */
    UNKNOWN_OPTION;

    /** These add nothing to the server's error counts, but a user may not be allowed to run them. Cheapest first. */
    static final List<Echo> WITHOUT_ERROR = List.of(ECHO, PING, EVAL);

    Request of(String token) {
        return switch (this) {
            case ECHO -> request("ECHO", token);
            case PING -> request("PING", token);
            case EVAL -> request("EVAL", "return ARGV[1]", "0", token);
            case UNKNOWN_COMMAND -> request("TINYJEDIS-FENCE-" + token);
            case UNKNOWN_OPTION -> request("HELLO", "2", token);
        };
    }

    private static Request request(String command, String... arguments) {
        return Request.plain(Protocol.encode(Utf8.encode(command), Utf8.encode(arguments)));
    }
}
