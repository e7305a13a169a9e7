package tinyjedis.lab.race;

import java.util.List;

/** What each thread of one performance received. */
public final class Outcome {
    /** {@code got} is what the call returned or, if it {@code failed}, the message of what it threw. */
    public record Result(Role role, String key, String expected, String got, boolean failed) {
        public boolean isRight() {
            return !failed && got.equals(expected);
        }
    }

    private final boolean possible;
    private final List<Result> results;
    private final List<Event> trace;

    Outcome(boolean possible, List<Result> results, List<Event> trace) {
        this.possible = possible;
        this.results = results;
        this.trace = trace;
    }

    /** False if a lock or an empty pool kept a thread from writing at its turn. That is no pass. */
    public boolean isPossible() {
        return possible;
    }

    public boolean isRight() {
        return possible && results.stream().allMatch(Result::isRight);
    }

    /** What each thread got, in the order of their numbers. */
    public List<String> replies() {
        return results.stream().map(Result::got).toList();
    }

    public String timeline() {
        return new Timeline(results).draw(trace);
    }

    @Override
    public String toString() {
        return "\n" + timeline();
    }
}
