package tinyjedis.lab.race;

import java.util.List;
import java.util.Locale;

/** A thread's name, its own key, and the value that only it should receive. */
public record Caller(int number, String name, String value) {
    public static final List<Caller> ALL = List.of(
            new Caller(1, "Alice", "kiwi"),
            new Caller(2, "Bob", "plum"),
            new Caller(3, "Carol", "lime"),
            new Caller(4, "Dave", "date"),
            new Caller(5, "Erin", "pear"),
            new Caller(6, "Frank", "sloe"),
            new Caller(7, "Grace", "yuzu"),
            new Caller(8, "Heidi", "fig"));
    public static final Caller ALICE = ALL.get(0);
    public static final Caller BOB = ALL.get(1);

    public String key() {
        return name.toLowerCase(Locale.ROOT);
    }
}
