package tinyjedis.lab.server;

import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tinyjedis.lab.LabException;

/** The value of -DredisAddress. */
record RedisAddress(String host, int port) {
    private static final int DEFAULT_PORT = 6379;
    private static final Pattern FORM = Pattern.compile(
            "(?i)(?:redis://)?(?<host>[\\w.-]+|\\[[0-9a-f:.]+])(?:(?:\\s*:\\s*|\\s+)(?<port>\\d+))?(?:/0?)?");

    static RedisAddress parse(String asTyped) {
        String typed = Normalizer.normalize(asTyped, Normalizer.Form.NFKC); // full-width forms become ASCII
        if (typed.contains("@")) {
            throw refusal("it holds a password, and the demos do not log in");
        }
        Matcher address = FORM.matcher(typed.strip());
        // Java would take a lone number, most likely meant as a port, for an IP address.
        if (!address.matches() || address.group("host").matches("\\d+")) {
            throw refusal("\"%.80s\" is not host or host:port, with or without redis://".formatted(typed));
        }
        String digits = address.group("port");
        int port = digits == null ? DEFAULT_PORT : digits.length() > 5 ? 0 : Integer.parseInt(digits);
        if (port < 1 || port > 65_535) {
            throw refusal("the port must be from 1 to 65535");
        }
        return new RedisAddress(address.group("host"), port);
    }

    private static LabException refusal(String reason) {
        return new LabException("Cannot use -DredisAddress: " + reason + ".");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
