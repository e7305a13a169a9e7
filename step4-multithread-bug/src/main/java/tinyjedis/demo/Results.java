package tinyjedis.demo;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the tasks of one round got. Many threads add to it at once, so its methods are synchronized. */
final class Results {
    private final List<String> wrong = new ArrayList<>();
    private final List<RuntimeException> failed = new ArrayList<>();
    private int right;

    /** Each key holds its own name. */
    synchronized void add(String key, @Nullable String value) {
        if (key.equals(value)) {
            right++;
        } else {
            wrong.add(key + " got " + value);
        }
    }

    synchronized void addFailure(RuntimeException failure) {
        failed.add(failure);
    }

    synchronized void print(int round) {
        System.out.printf("Round %d: %d right, %d wrong, %d failed%n", round, right, wrong.size(), failed.size());
        if (!wrong.isEmpty()) {
            System.out.println("  WRONG: " + String.join(", ", wrong));
        }
        if (!failed.isEmpty()) {
            System.out.println("  FAILED, for example: " + failed.get(0));
        }
    }
}
