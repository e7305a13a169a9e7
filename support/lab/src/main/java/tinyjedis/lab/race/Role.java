package tinyjedis.lab.race;

import java.util.List;
import java.util.Locale;

/** A thread's name, its own key, and the value that only it should receive. */
public record Role(int number, String name, String value) {
    public static final List<Role> ALL = List.of(
            new Role(1, "Alice", "kiwi"),
            new Role(2, "Bob", "plum"),
            new Role(3, "Carol", "lime"),
            new Role(4, "Dave", "date"),
            new Role(5, "Erin", "pear"),
            new Role(6, "Frank", "sloe"),
            new Role(7, "Grace", "yuzu"),
            new Role(8, "Heidi", "fig"));
    public static final Role ALICE = ALL.get(0);
    public static final Role BOB = ALL.get(1);

    public String key() {
        return name.toLowerCase(Locale.ROOT);
    }
}
