package tinyjedis.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves between bytes and text that is safe to print. */
public final class Bytes {
    private static final Pattern CONTROL = Pattern.compile("[\\p{C}&&[^\\n]]");

    private Bytes() {}

    public static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    public static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    /** Spells out every byte that a terminal would hide or obey. */
    public static String visible(byte[] bytes) {
        StringBuilder shown = new StringBuilder();
        for (byte b : bytes) {
            switch (b) {
                case '\r' -> shown.append("\\r");
                case '\n' -> shown.append("\\n");
                case '\\' -> shown.append("\\\\");
                default -> shown.append(b >= ' ' && b <= '~' ? String.valueOf((char) b) : "\\x%02x".formatted(b));
            }
        }
        return shown.toString();
    }

    public static String visible(String text) {
        return visible(utf8(text));
    }

    /** The same, cut to a width. */
    public static String visible(byte[] bytes, int width) {
        String shown = visible(bytes);
        String ending = "... (" + bytes.length + " bytes)";
        return shown.length() <= width ? shown : shown.substring(0, width - ending.length()) + ending;
    }

    /** Keeps text in any language, and its line breaks. Only control characters are spelled out. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(control -> Matcher.quoteReplacement(visible(control.group())));
    }
}
