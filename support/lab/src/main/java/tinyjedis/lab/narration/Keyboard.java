package tinyjedis.lab.narration;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.Language;
import tinyjedis.lab.Words;

/** The lines that are typed at a prompt, up to "quit", "exit" or the end of the input. Blank lines are skipped. */
public final class Keyboard implements Iterator<String> {
    /** The message says how to type the line instead. */
    public static final class Unclear extends RuntimeException {
        private Unclear(String key) {
            super(new Words("lab").text(key));
        }
    }

    // \h takes in the wide space of a Chinese keyboard. A byte order mark comes with text that PowerShell pipes.
    private static final Pattern BLANK = Pattern.compile("[\\h\\uFEFF]*");
    private static final Pattern WORD = Pattern.compile("(?s)(?:\"(?<escaped>(?:[^\"\\\\]++|\\\\.)*+)\""
            + "|'(?<literal>(?:[^'\\\\]++|\\\\'?+)*+)'"
            + "|(?<bare>[^\\h\"']\\H*))(?:\\h+|\\z)");
    private static final Pattern PIECE = Pattern.compile("(?s)\\\\x(?<hex>\\p{XDigit}{2})|\\\\(?<letter>.)|[^\\\\]+");

    private final String prompt;
    private final Iterator<String> lines;
    private @Nullable String typed;
    private boolean ended;

    public Keyboard(String prompt) {
        this.prompt = prompt;
        // A shell with no locale claims ASCII, which is a part of UTF-8.
        Charset charset = Language.consoleCharset().equals(US_ASCII) ? UTF_8 : Language.consoleCharset();
        lines = new BufferedReader(new InputStreamReader(System.in, charset))
                .lines()
                .iterator();
    }

    @Override
    public boolean hasNext() {
        while (typed == null && !ended) {
            System.out.print("\n" + prompt);
            System.out.flush();
            String line = lines.hasNext() ? withoutBlankStart(lines.next()) : "quit";
            if (!Narrator.isOnATerminal()) {
                System.out.println(Bytes.printable(line)); // piped input is not shown otherwise
            }
            ended = Normalizer.normalize(line, Normalizer.Form.NFKC).matches("(?i)(quit|exit)\\h*");
            typed = ended || line.isEmpty() ? null : line;
        }
        return typed != null;
    }

    @Override
    public String next() {
        String line = hasNext() ? typed : null;
        if (line == null) {
            throw new NoSuchElementException();
        }
        typed = null;
        return line;
    }

    /**
     * Splits a line as redis-cli does, into UTF-8. Quotes keep spaces in a word. Inside double quotes, \r, \n, \t, \a,
     * \b and \xff stand for those bytes. Inside single quotes, only \' is special.
     */
    public static byte[][] words(String line) {
        String rest = withoutBlankStart(line);
        List<byte[]> words = new ArrayList<>();
        Matcher word = WORD.matcher(rest);
        for (int start = 0; start < rest.length(); start = word.end()) {
            if (!word.region(start, rest.length()).lookingAt()) {
                throw new Unclear("keyboard.openQuote");
            }
            words.add(bytesOf(word));
        }
        return words.toArray(byte[][]::new);
    }

    private static byte[] bytesOf(Matcher word) {
        if (word.group("escaped") != null) {
            return unescaped(word.group("escaped"));
        }
        if (word.group("literal") != null) {
            return Bytes.utf8(word.group("literal").replace("\\'", "'"));
        }
        if (word.group("bare").matches("(?s)[“”‘’].*")) {
            throw new Unclear("keyboard.curlyQuotes");
        }
        return Bytes.utf8(word.group("bare"));
    }

    private static byte[] unescaped(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Matcher piece = PIECE.matcher(text);
        while (piece.find()) {
            if (piece.group("hex") != null) {
                bytes.write(Integer.parseInt(piece.group("hex"), 16));
            } else if (piece.group("letter") != null) {
                bytes.writeBytes(Bytes.utf8(StringUtils.replaceChars(piece.group("letter"), "rntab", "\r\n\t\007\b")));
            } else {
                bytes.writeBytes(Bytes.utf8(piece.group()));
            }
        }
        return bytes.toByteArray();
    }

    private static String withoutBlankStart(String line) {
        return BLANK.matcher(line).replaceFirst("");
    }
}
