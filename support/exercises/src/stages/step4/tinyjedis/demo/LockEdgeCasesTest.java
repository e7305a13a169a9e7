package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.demo.LockedClientTest.on;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;

import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.stages.ThreadLeak;
import tinyjedis.lab.stages.WatchedSocket;
import tinyjedis.lab.threads.Background;

/** The mistakes that a lock other than synchronized can have. */
class LockEdgeCasesTest {
    private enum Command {
        GET,
        SET;

        String by(Caller caller, LockedClient client) {
            return this == GET ? client.get(caller.key()) : client.set(caller.key(), caller.value());
        }

        String replyTo(Caller caller) {
            return this == GET ? caller.value() : "OK";
        }
    }

    private final Redis redis = ThrowawayRedis.forTest();

    @BeforeEach
    void storeValues() {
        Race.storeValues(redis);
    }

    @Test
    @Stage(2)
    @DisplayName("no GET or SET is sent while another GET or SET waits for its reply")
    void noCommandStartsWhileAnotherAwaitsItsReply() {
        for (Command first : Command.values()) {
            for (Command second : Command.values()) {
                assertKeptApart(first, second);
            }
        }
    }

    private void assertKeptApart(Command first, Command second) {
        WatchedSocket socket = new WatchedSocket(redis);
        try (LockedClient client = on(socket)) {
            socket.holdReplies();
            Background<String> alice = Background.start("Alice", () -> first.by(ALICE, client));
            socket.awaitHeldRead();
            Background<String> bob = Background.start("Bob", () -> second.by(BOB, client));
            bob.awaitHeldUp();
            socket.releaseReplies();

            assertThat(bob.result())
                    .as("Bob's %s, behind Alice's %s", second, first)
                    .isEqualTo(second.replyTo(BOB));
            assertThat(alice.result()).as("Alice's %s", first).isEqualTo(first.replyTo(ALICE));
        }
    }

    /** No schedule can show a gap inside the lock itself, such as one between checking a flag and setting it. */
    @Test
    @Stage(2)
    @DisplayName("in a stress test, threads that take the lock at the same moment are kept apart too")
    void threadsThatArriveAtTheSameMomentAreKeptApartToo() throws Exception {
        try (LockedClient client = on(new WatchedSocket(redis))) {
            Stress.repeat(caller -> {
                Command command = ThreadLocalRandom.current().nextBoolean() ? Command.GET : Command.SET;
                assertThat(command.by(caller, client))
                        .as("%s's %s", caller.name(), command)
                        .isEqualTo(command.replyTo(caller));
            });
        }
    }

    @Test
    @Stage(3)
    @DisplayName("a command that throws releases the lock, so that Bob can send the next one")
    void aCommandThatThrowsLetsGoOfTheLock() {
        for (Command command : Command.values()) {
            try (LockedClient client = on(ScriptedSocket.answering(redis, "-ERR no\r\n", "$4\r\nplum\r\n"))) {
                assertThatThrownBy(() -> command.by(ALICE, client), "Alice's " + command)
                        .isInstanceOf(RedisErrorException.class);

                assertThat(Background.start("Bob", () -> client.get("bob")).result())
                        .as("Bob's GET")
                        .isEqualTo("plum");
            }
        }
    }

    @Test
    @Stage(3)
    @DisplayName("Bob can use one LockedClient while Alice waits for a slow reply on another")
    void twoInstancesDoNotHoldEachOtherUp() {
        WatchedSocket slow = new WatchedSocket(redis);
        try (LockedClient first = on(slow);
                LockedClient second = on(redis.connect())) {
            slow.holdReplies();
            Background<String> alice = Background.start("Alice", () -> first.get("alice"));
            slow.awaitHeldRead();

            assertThat(Background.start("Bob", () -> second.get("bob")).result())
                    .as("Bob's GET")
                    .isEqualTo("plum");

            slow.releaseReplies();
            assertThat(alice.result()).as("Alice's GET").isEqualTo("kiwi");
        }
    }

    @Test
    @Stage(3)
    @DisplayName("close() ends any thread that the LockedClient has started")
    void closingEndsAnyThread() {
        ThreadLeak.assertNone(() -> {
            try (LockedClient client = on(redis.connect())) {
                client.get("alice");
                return client;
            }
        });
    }
}
