package tinyjedis.tour;

import static tinyjedis.lab.narration.Narrator.expect;
import static tinyjedis.lab.narration.Narrator.say;
import static tinyjedis.lab.narration.Narrator.scene;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.RedisException;
import tinyjedis.Reply;
import tinyjedis.demo.Main;
import tinyjedis.lab.narration.Demo;
import tinyjedis.lab.narration.TracedSocket;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.wire.Relay;

public final class Tour {
    private Tour() {}

    public static void main(String[] args) {
        Demo.tour("Step 3: a client API", Main::main, List.of("ant", "monkey", "nobody"), redis -> {
            redis.admin().set("ant", "123456");
            threeLayers(redis);
            exactlyOneReply(redis);
            anErrorReply(redis);
            aLateReply(redis);
        });
    }

    private static void threeLayers(Redis redis) {
        scene("Three layers");
        say("Client takes call(\"MGET\", \"ant\", \"nobody\"), Protocol encodes it, Connection carries it:");
        try (Client client = new Client(new Connection(TracedSocket.to(redis)))) {
            Reply reply = client.call("MGET", "ant", "nobody");
            say("ReplyReader makes that %s", reply);
            expect(reply.asList().size() == 2, "an array of two");
        }
    }

    private static void exactlyOneReply(Redis redis) {
        scene("Exactly one reply");
        String value = "x".repeat(2048);
        say("The value that was too large in step 2, and then PING:");
        try (Client client = new Client(new Connection(TracedSocket.to(redis)))) {
            client.set("monkey", value);
            expect(value.equals(client.get("monkey")), "the whole value");
            expect(client.ping().equals("PONG"), "PONG");
        }
        say("GET took all %d bytes, and PING got its own reply.", value.length());
    }

    private static void anErrorReply(Redis redis) {
        scene("An error reply leaves the connection usable");
        try (Client client = new Client(new Connection(TracedSocket.to(redis)))) {
            showFailure("incr(\"monkey\")", () -> client.incr("monkey"));
            expect(client.ping().equals("PONG"), "PONG");
        }
        say("The error was one whole reply, so the next reply belongs to the next request.");
    }

    private static void aLateReply(Redis redis) {
        scene("A timeout closes the connection");
        say("The lab delays the reply to a GET until the client has given up.");
        try (Relay network = new Relay(redis);
                Client client = new Client(new Connection(network.connect(Duration.ofMillis(200))))) {
            network.holdReplies();
            showFailure("get(\"ant\")", () -> client.get("ant"));
            network.releaseReplies();
            showFailure("get(\"monkey\")", () -> client.get("monkey"));
        }
        say("Left open, the connection would have given ant's late value to the caller who asked for monkey.");
    }

    private static void showFailure(String call, Supplier<@Nullable Object> action) {
        try {
            expect(false, call + " to throw, not to return " + action.get());
        } catch (RedisException e) {
            say("%s throws %s:", call, e.getClass().getSimpleName());
            say("  %s", e.getMessage());
        }
    }
}
