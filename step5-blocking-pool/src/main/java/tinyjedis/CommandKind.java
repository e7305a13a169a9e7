package tinyjedis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import java.util.Set;

/** What a command does to the connection that carries it. A side matter. */
public enum CommandKind {
    /** One request, one prompt reply, and nothing left behind. */
    ORDINARY,
    /** Holds up the connection until something happens. */
    BLOCKING,
    /** Changes how the connection treats later commands. */
    STATEFUL;

    /** These bring no reply, many replies, or replies in another protocol. */
    private static final Set<String> UNSUPPORTED_NAMES = names("""
            SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE MONITOR SYNC PSYNC REPLCONF""");

    private static final Set<String> BLOCKING_NAMES = names("""
            BLPOP BRPOP BRPOPLPUSH BLMOVE BLMPOP BZPOPMIN BZPOPMAX BZMPOP WAIT WAITAOF""");
    private static final Set<String> STATEFUL_NAMES = names("""
            SELECT MULTI EXEC DISCARD WATCH UNWATCH AUTH RESET QUIT READONLY READWRITE ASKING""");

    /** Any other CLIENT subcommand, including one that a later Redis adds, counts as stateful. */
    private static final Set<String> ORDINARY_CLIENT_SUBCOMMANDS = names("""
            ID INFO LIST GETNAME GETREDIR TRACKINGINFO HELP PAUSE UNPAUSE UNBLOCK""");

    /** Throws {@link IllegalArgumentException} for a command that breaks "one request, one reply". */
    public static CommandKind of(byte[] command, byte[]... arguments) {
        String name = upperCase(command);
        if (UNSUPPORTED_NAMES.contains(name)) {
            throw unsupported(name);
        }
        return switch (name) {
            case "CLIENT", "SCRIPT", "HELLO" ->
                ofSubcommand(name, arguments.length == 0 ? "" : upperCase(arguments[0]));
            case "XREAD", "XREADGROUP" -> hasBlockOption(arguments) ? BLOCKING : ORDINARY;
            default -> BLOCKING_NAMES.contains(name) ? BLOCKING : STATEFUL_NAMES.contains(name) ? STATEFUL : ORDINARY;
        };
    }

    private static CommandKind ofSubcommand(String name, String subcommand) {
        String both = name + " " + subcommand;
        if (both.equals("CLIENT REPLY") || both.equals("SCRIPT DEBUG") || both.equals("HELLO 3")) {
            throw unsupported(both);
        }
        return name.equals("SCRIPT") || ORDINARY_CLIENT_SUBCOMMANDS.contains(subcommand) ? ORDINARY : STATEFUL;
    }

    /** A group, a consumer or a stream may be called "block" too. */
    private static boolean hasBlockOption(byte[][] arguments) {
        int next = 0;
        while (next < arguments.length) {
            String option = upperCase(arguments[next]);
            if (option.equals("BLOCK") || option.equals("STREAMS")) {
                return option.equals("BLOCK");
            }
            next += option.equals("GROUP") ? 3 : 1;
        }
        return false;
    }

    private static IllegalArgumentException unsupported(String command) {
        return new IllegalArgumentException(command + " is not supported: it breaks one request, one RESP2 reply");
    }

    private static String upperCase(byte[] word) {
        return new String(word, ISO_8859_1).toUpperCase(Locale.ROOT);
    }

    private static Set<String> names(String spaced) {
        return Set.of(spaced.split(" "));
    }
}
