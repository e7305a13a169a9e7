package tinyjedis.demo;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.narration.Narrator;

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
            Narrator.paragraph("WRONG: " + String.join(", ", wrong)); // indents, and breaks a long line
        }
        if (!failed.isEmpty()) {
            Narrator.paragraph("FAILED, for example: " + failed.get(0));
        }
    }
}
