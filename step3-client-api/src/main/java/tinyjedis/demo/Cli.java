package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisConnectionException;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.Bytes;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Keyboard;
import tinyjedis.lab.narration.TracedSocket;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

/** A small redis-cli on this step's client. Its socket prints each write and each read. */
public final class Cli {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final Pattern MANY_REPLIES = Pattern.compile("(?i).*SUBSCRIBE|MONITOR|P?SYNC");
    private static final String HELP = """
            SET ant 123456       Spaces separate the words.
            SET ant "a b\\r\\n"    Double quotes keep spaces, and know \\r \\n \\t \\" \\xff.
            ECHO 'it\\'s'         Single quotes keep all as it is, except \\'.
            """;

    public static void main(String[] args) {
        try (Redis redis = ThrowawayRedis.start()) {
            System.out.println(redis.describe());
            System.out.println("Type a command, such as SET ant 123456, or help, or quit.");
            serve(redis);
        } catch (LabException noRedis) {
            print(noRedis.getMessage());
            System.exit(1);
        }
    }

    private static void serve(Redis redis) {
        Keyboard keyboard = new Keyboard("redis> ");
        while (keyboard.hasNext()) {
            try (Client client = new Client(new Connection(TracedSocket.uncut(redis, TIMEOUT)))) {
                while (keyboard.hasNext()) {
                    run(client, keyboard.next());
                }
            } catch (RedisConnectionException e) {
                print(e.getMessage());
                print("The next command gets a new connection.");
            }
        }
    }

    private static void run(Client client, String line) {
        try {
            byte[][] words = Keyboard.words(line);
            String command = new String(words[0], UTF_8);
            if (command.equalsIgnoreCase("help")) {
                HELP.lines().forEach(Cli::print);
            } else if (MANY_REPLIES.matcher(command).matches()) {
                print("Not sent: that command gets many replies, and this client reads one.");
            } else {
                print(client.call(words[0], Arrays.copyOfRange(words, 1, words.length)));
            }
        } catch (RedisErrorException e) {
            print("RedisErrorException: " + e.getMessage());
        } catch (Keyboard.Unclear e) {
            print(e.getMessage());
        }
    }

    private static void print(@Nullable Object result) {
        System.out.println("    " + Bytes.printable(String.valueOf(result)));
    }
}
