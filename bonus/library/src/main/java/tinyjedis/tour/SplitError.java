package tinyjedis.tour;

import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;

import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Redis;

/** A script's error with a line break, on a plain connection and in the library's pipeline. */
final class SplitError {
    private static final String SCRIPT = "error(ARGV[1])";
    private static final String TEXT = "one\r\n+two";

    private SplitError() {}

    static void play(Redis redis) {
        scene("A script's error has a line break");
        say("A script fails with the text \"one\\r\\n+two\". Then Bob GETs his \"plum\".");
        try (Connection plain = new Connection(redis.connect())) {
            plain.sendCommand(Protocol.encode(utf8("EVAL"), utf8(SCRIPT), utf8("0"), utf8(TEXT)));
            String value = plain.sendCommand(Protocol.encode(Protocol.Command.GET, utf8("bob")))
                    .asText();
            if (value.equals("plum")) {
                say("This server removes the line break. Others, such as Redis 8.8.0, do not.");
            } else {
                say("If we read one reply for each request, Bob gets \"%.11s...\".", value);
            }
        }
        try (Pipeline pipeline = new Pipeline(redis.host(), redis.port())) {
            pipeline.call("EVAL", SCRIPT, "0", TEXT);
            pipeline.get("bob");
            expect(pipeline.sync().get(1).asText().equals("plum"), "Bob to get his own value");
            say("The library reads the error to its true end, and Bob gets \"plum\".");
        }
    }
}
