package tinyjedis;

import java.util.Locale;
import java.util.Set;

/** The commands after which a connection must not serve anybody else. */
public final class CommandRules {
    /** These change the connection's database, transaction or login, or they end it. */
    private static final Set<String> CHANGE_THE_CONNECTION = names("SELECT MULTI WATCH AUTH HELLO RESET QUIT");

    /** These may get more than one reply. The second line is here because a script, or DEBUG, may do anything. */
    private static final Set<String> MANY_REPLIES = names("""
            SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE MONITOR SYNC PSYNC
            EVAL EVALSHA EVAL_RO EVALSHA_RO FCALL FCALL_RO SCRIPT FUNCTION DEBUG
            """);

    private CommandRules() {}

    public static boolean mayAffectLaterCommands(String command) {
        return CHANGE_THE_CONNECTION.contains(command.toUpperCase(Locale.ROOT)) || mayGetManyReplies(command);
    }

    public static boolean mayGetManyReplies(String command) {
        return MANY_REPLIES.contains(command.toUpperCase(Locale.ROOT));
    }

    private static Set<String> names(String spaced) {
        return Set.of(spaced.split("\\s"));
    }
}
