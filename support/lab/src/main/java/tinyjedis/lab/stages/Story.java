package tinyjedis.lab.stages;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.rightPad;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.text.WordUtils;
import tinyjedis.lab.narration.Narrator;

/** What the running test has done so far. It is kept outside the test, so that it can be told after a hang too. */
public final class Story {
    private static final int LABEL_WIDTH = 10;
    private static final int TEXT_WIDTH = Narrator.WIDTH - Narrator.INDENT.length() - LABEL_WIDTH;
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
        return events + openClaim + row("Came", came) + (drawing.isEmpty() ? "" : "\n" + drawing + "\n\n");
    }

    public static String row(String label, String text) {
        String wrapped = text.lines()
                .map(line -> WordUtils.wrap(abbreviate(line, 6 * TEXT_WIDTH), TEXT_WIDTH, "\n", true))
                .collect(joining("\n"));
        return rightPad(label, LABEL_WIDTH) + wrapped.replace("\n", "\n" + " ".repeat(LABEL_WIDTH)) + "\n";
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
