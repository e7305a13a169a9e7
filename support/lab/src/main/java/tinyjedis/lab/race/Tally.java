package tinyjedis.lab.race;

import java.util.List;
import java.util.Locale;

/** All schedules of some number of threads, sorted by how they ended. */
public record Tally(List<Schedule> right, List<Schedule> wrong, List<Schedule> impossible) {
    private static final String ROW = "  %-18s %9s %7s %7s %11s";

    public static final String HEADING = ROW.formatted("", "schedules", "right", "wrong", "impossible");

    public String row(String subject) {
        int all = right.size() + wrong.size() + impossible.size();
        return String.format(Locale.ROOT, ROW, subject, all, right.size(), wrong.size(), impossible.size());
    }
}
