package tinyjedis.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.split;
import static org.apache.commons.lang3.StringUtils.substringAfter;
import static org.apache.commons.lang3.StringUtils.substringBefore;

import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Words;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Subject;

/**
 * All that a request says. The server remembers nothing between requests.
 *
 * @param moves one digit for each move: the number of the thread that makes it
 * @param from where in the list of all schedules a map goes on
 */
record Setup(Share share, int size, int threads, Task task, String moves, int from) {
    static final int MAX_THREADS = 4;
    static final int MAX_MOVES = 40;

    private static final Words WORDS = new Words("playground");
    private static final int MAX_QUERY = 400;
    private static final List<String> NAMES = List.of("share", "size", "threads", "task", "moves", "from");

    enum Task {
        GET(Tasks::getOwnKey),
        GETSET(Tasks::getThenSet),
        INCR(Tasks::incr);

        @SuppressWarnings("ImmutableEnumChecker") // a method reference
        final Consumer<Tasks> run;

        Task(Consumer<Tasks> run) {
            this.run = run;
        }
    }

    static Setup parse(String query) {
        Map<String, String> given = settings(query);
        int threads = number(given, "threads", 2, 2, MAX_THREADS);
        Share share = choice(given, "share", Share.values());
        Task task = choice(given, "task", Task.values());
        if (share.wiring.equals(Share.LOCK.wiring) && task == Task.INCR) {
            throw Trouble.inAddress(WORDS.text("address.noIncr"));
        }
        String moves = given.getOrDefault("moves", "").replaceAll("[\\s,;、>-]", "");
        if (!moves.matches("[1-" + threads + "]{0," + MAX_MOVES + "}")) {
            throw Trouble.inAddress(WORDS.text("address.moves", MAX_MOVES, threads, abbreviate(moves, 20)));
        }
        int size = number(given, "size", 2, 1, MAX_THREADS);
        return new Setup(share, size, threads, task, moves, number(given, "from", 0, 0, ScheduleMap.MAX_SCHEDULES));
    }

    private static Map<String, String> settings(String query) {
        if (query.length() > MAX_QUERY) {
            throw Trouble.inAddress(WORDS.text("address.tooLong", MAX_QUERY));
        }
        Map<String, String> given = new HashMap<>();
        for (String pair : split(query, "&")) {
            String name = clean(substringBefore(pair, "="));
            if (!NAMES.contains(name)) {
                throw Trouble.inAddress(WORDS.text("address.noSetting", abbreviate(name, 20)));
            }
            if (given.put(name, clean(substringAfter(pair, "="))) != null) {
                throw Trouble.inAddress(WORDS.text("address.twice", name));
            }
        }
        return given;
    }

    /** NFKC turns full-width digits, commas and spaces into plain ones. */
    private static String clean(String encoded) {
        return Normalizer.normalize(URLDecoder.decode(encoded, UTF_8), Normalizer.Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    private static int number(Map<String, String> given, String name, int usual, int min, int max) {
        String text = given.getOrDefault(name, String.valueOf(usual));
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < min || Integer.parseInt(text) > max) {
            throw Trouble.inAddress(WORDS.text("address.number", name, min, max, abbreviate(text, 20)));
        }
        return Integer.parseInt(text);
    }

    private static <E extends Enum<E>> E choice(Map<String, String> given, String name, E[] choices) {
        String text = given.getOrDefault(name, Position.id(choices[0]));
        return Arrays.stream(choices)
                .filter(choice -> Position.id(choice).equals(text))
                .findFirst()
                .orElseThrow(() -> Trouble.inAddress(WORDS.text(
                        "address.choice",
                        name,
                        Arrays.stream(choices).map(Position::id).collect(joining(", ")),
                        abbreviate(text, 20))));
    }

    Setup withMoves(String others) {
        return new Setup(share, size, threads, task, others, 0);
    }

    List<Caller> callers() {
        return Caller.ALL.subList(0, threads);
    }

    /** A schedule in the form of {@link #moves}. */
    static String digits(Schedule schedule) {
        return schedule.moves().stream().map(move -> "" + move.thread()).collect(joining());
    }

    Subject.Factory factory() throws ReflectiveOperationException {
        return Class.forName("tinyjedis.demo." + share.wiring)
                .asSubclass(Subject.Factory.class)
                .getConstructor(int.class)
                .newInstance(size);
    }

    /** Null if a demo plays a -Dschedule on exactly this. */
    @Nullable
    String whyNoCommand() {
        if (task != Task.GET) {
            return WORDS.text("noCommand.task");
        }
        if (share.step.isEmpty()) {
            return WORDS.text("noCommand.share");
        }
        boolean hasOtherSize = share.wiring.equals(Share.POOL.wiring) && size != threads;
        return hasOtherSize ? WORDS.text("noCommand.size") : null;
    }
}
