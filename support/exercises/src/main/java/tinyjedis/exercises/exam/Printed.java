package tinyjedis.exercises.exam;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.OutputStream;
import java.util.List;
import tinyjedis.lab.Bytes;

/** The end of what the reader's code has printed during one test. */
final class Printed extends OutputStream {
    private static final int BYTES_KEPT = 4096;
    private static final int LINES_SHOWN = 15;

    private final StringBuilder bytes = new StringBuilder();

    @Override
    public synchronized void write(int b) {
        bytes.append((char) (b & 0xff));
        if (bytes.length() > 2 * BYTES_KEPT) {
            bytes.delete(0, BYTES_KEPT);
        }
    }

    synchronized void forget() {
        bytes.setLength(0);
    }

    synchronized String report() {
        List<String> lines = bytes.toString().lines().toList();
        if (lines.isEmpty()) {
            return "";
        }
        return lines.stream()
                .skip(Math.max(0, lines.size() - LINES_SHOWN))
                .map(line -> "  "
                        + Bytes.visible(line.replace('\t', ' ').getBytes(ISO_8859_1), 76)
                                .replace("\\\\", "\\"))
                .collect(joining(
                        "\n", "\nYour code printed" + (lines.size() > LINES_SHOWN ? ", at the end" : "") + ":\n", ""));
    }
}
