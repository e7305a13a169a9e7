package tinyjedis.lab.narration;

import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.LabException;

/** Prints within 80 columns, with control characters spelled out, and in colour only on a terminal. */
public final class Narrator {
    public static final int WIDTH = 80;
    public static final String INDENT = "  ";

    private static final int BYTES_WIDTH = WIDTH - "    -> ".length();
    private static final boolean COLOUR = wantsColour();

    private enum Style {
        PLAIN(""),
        BOLD("1"),
        RED("31"),
        GREEN("32"),
        CYAN("36");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private Narrator() {}

    @SuppressWarnings("SystemConsoleNull") // its advice, Console.isTerminal, needs JDK 22
    private static boolean wantsColour() {
        // Without this, JDK 22 to 24 offer a console even when the output is piped.
        System.setProperty("jdk.console", "java.base");
        return System.console() != null
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    public static void title(String title) {
        print(Style.BOLD, "\n" + title + "\n" + "=".repeat(title.length()));
    }

    public static void scene(String title) {
        print(Style.BOLD, "\n" + title);
    }

    /** Prints a paragraph, formatted as by {@link String#format}. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static void say(String format, @Nullable Object... values) {
        String text = String.format(Locale.ROOT, format, values);
        print(Style.PLAIN, INDENT + WordUtils.wrap(text, WIDTH - INDENT.length(), "\n" + INDENT, true));
    }

    /** Prints a drawing or a table with its lines kept, and those that say WRONG or FAIL in red. */
    public static void show(String drawing) {
        drawing.lines()
                .forEach(line -> print(line.matches(".*(WRONG|FAIL).*") ? Style.RED : Style.PLAIN, INDENT + line));
    }

    public static void sent(byte[] bytes) {
        print(Style.CYAN, "    -> " + Bytes.visible(bytes, BYTES_WIDTH));
    }

    public static void received(byte[] bytes) {
        print(Style.GREEN, "    <- " + Bytes.visible(bytes, BYTES_WIDTH));
    }

    /** Ends the demo unless what it narrates really happened. */
    public static void expect(boolean happened, String what) {
        if (!happened) {
            throw new LabException("This scene did not go as narrated. Expected: " + what + ".");
        }
    }

    public static void complain(String message) {
        System.err.println();
        message.lines().forEach(line -> System.err.println(Bytes.printable(WordUtils.wrap(line, WIDTH, "\n", true))));
    }

    private static void print(Style style, String text) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        String safe = Bytes.printable(text);
        System.out.println(COLOUR && style != Style.PLAIN ? "\033[" + style.code + "m" + safe + "\033[0m" : safe);
    }
}
