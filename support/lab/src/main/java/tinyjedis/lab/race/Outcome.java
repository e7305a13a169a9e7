package tinyjedis.lab.race;

import java.util.List;

/** One performance. It is not possible if a lock or an empty pool kept a thread from its turn. That is no pass. */
public record Outcome(boolean isPossible, int turnsTaken, List<Result> results, List<Event> trace) {
    /** {@code got} is what the call returned or, if it {@code failed}, the message of what it threw. */
    public record Result(Caller caller, String key, String expected, String got, boolean failed) {
        public boolean isRight() {
            return !failed && got.equals(expected);
        }
    }

    public boolean isRight() {
        return isPossible && results.stream().allMatch(Result::isRight);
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
