package tinyjedis.lab.stages;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.rightPad;

import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import tinyjedis.lab.narration.Narrator;

/** What the running test has done so far. It is kept outside the test, so that it can be told after a hang too. */
public final class Story {
    private static final int LABEL_WIDTH = 10;
    private static final int TEXT_WIDTH = Narrator.WIDTH - Narrator.INDENT.length() - LABEL_WIDTH;

    /** A line ends at a space or, in a run of bytes, before an escape and not inside one. */
    private static final Pattern ONE_LINE =
            Pattern.compile(".{1,W}(?: |$|(?=\\n))|.{1,W}(?=\\\\)|.{W}".replace("W", String.valueOf(TEXT_WIDTH)));

    private static final AtomicLong PROGRESS = new AtomicLong();

    private static volatile String events = "";
    private static volatile String openClaim = "";
    private static volatile String drawing = "";

    private Story() {}

    /** Starts a new story. */
    public static void given(String situation) {
        forget();
        events = row("Given", situation);
    }

    public static synchronized void then(String event) {
        events += row("Then", event);
        moveOn();
    }

    public static void draw(String timeline) {
        drawing = timeline;
    }

    public static String drawing() {
        return drawing;
    }

    public static void forget() {
        events = "";
        drawing = "";
        settleClaim();
    }

    /** The whole story, ending with what really happened. */
    public static String endingWith(String came) {
        return events
                + openClaim
                + row(openClaim.isEmpty() ? "But" : "Came", came)
                + (drawing.isEmpty() ? "" : "\n" + drawing + "\n\n");
    }

    public static String row(String label, String text) {
        return ONE_LINE.matcher(abbreviate(text, 8 * TEXT_WIDTH))
                .results()
                .map(line -> line.group().stripTrailing())
                .collect(joining("\n" + " ".repeat(LABEL_WIDTH), rightPad(label, LABEL_WIDTH), "\n"));
    }

    /** Rises for as long as the test gets anywhere. */
    public static long progress() {
        return PROGRESS.get();
    }

    static void moveOn() {
        PROGRESS.incrementAndGet();
    }

    static void openClaim(String subject, String expected) {
        openClaim = row("Check", subject) + row("Expected", expected);
        moveOn();
    }

    static void settleClaim() {
        openClaim = "";
        moveOn();
    }
}
