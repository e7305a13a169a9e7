package tinyjedis.lab.race;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.left;
import static org.apache.commons.lang3.StringUtils.rightPad;

import java.util.List;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.race.Outcome.Result;

/** Draws a trace, with time running down: a lane for each thread and one for Redis. */
final class Timeline {
    private static final int MARGIN = 4;

    private final List<Result> threads;
    private final List<Caller> callers;
    private final int laneWidth;
    private final int noteWidth;

    Timeline(List<Result> threads) {
        this.threads = threads;
        callers = threads.stream().map(Result::caller).toList();
        laneWidth = callers.size() > 4 ? 3 : 6;
        noteWidth = Narrator.WIDTH - Narrator.INDENT.length() - lanes().length();
    }

    String draw(List<Event> trace) {
        String names = callers.stream()
                .map(caller -> rightPad(left(caller.name(), laneWidth - 1), laneWidth))
                .collect(joining());
        return " ".repeat(MARGIN) + names + "Redis\n"
                + trace.stream().map(this::row).collect(joining("\n"));
    }

    private StringBuilder lanes() {
        return new StringBuilder(" ".repeat(MARGIN) + rightPad("|", laneWidth).repeat(callers.size()) + "|   ");
    }

    private String row(Event event) {
        int index = callers.indexOf(event.caller());
        int lane = MARGIN + laneWidth * index;
        int redis = MARGIN + laneWidth * callers.size();
        StringBuilder row = lanes();
        if (event instanceof Event.Transfer transfer) {
            String shaft = "-".repeat(redis - lane - 2);
            String connection = "conn " + transfer.connection() + "  ";
            return row.replace(
                            0,
                            2,
                            (transfer.isWrite() ? "W" : "R") + event.caller().number())
                    .replace(lane, redis + 1, transfer.isWrite() ? "o" + shaft + ">|" : "|<" + shaft + "o")
                    .append(connection)
                    .append(Bytes.visible(transfer.bytes(), noteWidth - connection.length()))
                    .toString();
        }
        Result result = threads.get(index);
        row.setCharAt(lane, result.isRight() ? '*' : 'X');
        return row.append(abbreviate(verdict(result), noteWidth)).toString();
    }

    private String verdict(Result result) {
        String name = result.caller().name();
        String got = Bytes.visible(result.got());
        if (result.failed()) {
            return "WRONG: " + name + " fails: " + got;
        }
        String gets = name + " gets \"" + got + "\"";
        if (result.isRight()) {
            return gets;
        }
        return threads.stream()
                .filter(other ->
                        !other.key().equals(result.key()) && other.expected().equals(result.got()))
                .findFirst()
                .map(owner -> "WRONG: " + name + " gets " + owner.caller().name() + "'s \"" + got + "\"")
                .orElse("WRONG: " + gets + ", not \"" + result.expected() + "\"");
    }
}
