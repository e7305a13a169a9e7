package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.race.Caller.ALICE;
import static tinyjedis.lab.race.Caller.BOB;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.Client;
import tinyjedis.Connection;
import tinyjedis.Protocol;
import tinyjedis.RedisErrorException;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Schedules;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.stages.Story;
import tinyjedis.lab.stages.Stress;
import tinyjedis.lab.stages.WatchedSocket;
import tinyjedis.lab.threads.Background;

/** It is in this package because LockedClient is package-private in the folders that the first release made. */
class LockedClientTest {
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
    @Stage(1)
    void withoutALockTheFirstToReadTakesTheFirstReply() {
        given("Alice's key holds kiwi, and Bob's holds plum. On one Connection we send Alice's GET and then Bob's.");
        try (Connection connection = new Connection(redis.connect())) {
            connection.send(Protocol.encode(GET, utf8(ALICE.key())));
            connection.send(Protocol.encode(GET, utf8(BOB.key())));
            claim(
                            "what Bob gets, if he receives first",
                            () -> connection.receive().asText())
                    .gives("kiwi");
            claim("what is left for Alice", () -> connection.receive().asText()).gives("plum");
        }
        Story.draw("With send and receive, Bob got Alice's \"kiwi\" and Alice got Bob's \"plum\".");
    }

    @Test
    @Stage(1)
    void twoThreadsOnOneClientDoTheSame() {
        given("Alice and Bob share your Client, and the lab plays " + Schedule.SWAP + ".");
        Outcome outcome = new Race(redis, sockets -> {
                    Client client = new Client(new Connection(sockets.get()));
                    return new Subject(client::get, client::set, client::close);
                })
                .play(Schedule.SWAP);
        assumeTrue(outcome.isPossible(), "a lock, such as a buffered stream's, can rule this order out");
        Story.draw(outcome.timeline());
        claim("what Alice and Bob get", outcome::replies).gives(List.of("plum", "kiwi"));
    }

    @Test
    @Stage(2)
    void setAndGetStillWork() {
        given("One thread, and a LockedClient.");
        try (LockedClient client = on(redis.connect())) {
            claim("set(\"ant\", \"123456\")", () -> client.set("ant", "123456")).gives("OK");
            claim("get(\"ant\")", () -> client.get("ant")).gives("123456");
            claim("get(\"nobody\")", () -> client.get("nobody")).gives(null);
        }
    }

    @Test
    @Stage(2)
    void noScheduleGoesWrong() {
        given("Threads share one LockedClient, and each GETs its own key.");
        Schedules.noneGoesWrong(new Race(redis, shared()), 2);
        Schedules.noneGoesWrong(new Race(redis, shared()), 3);
    }

    @Test
    @Stage(2)
    void noCommandStartsWhileAnotherAwaitsItsReply() {
        for (Command first : Command.values()) {
            for (Command second : Command.values()) {
                assertKeptApart(first, second);
            }
        }
    }

    private void assertKeptApart(Command first, Command second) {
        given("Alice has sent a %s, and the lab holds up its reply. Bob starts a %s.".formatted(first, second));
        WatchedSocket socket = new WatchedSocket(redis, 1);
        try (LockedClient client = on(socket)) {
            socket.holdReplies();
            Background<String> alice = Background.start("Alice", () -> first.by(ALICE, client));
            socket.awaitHeldRead();
            Background<String> bob = Background.start("Bob", () -> second.by(BOB, client));
            bob.awaitHeldUp();
            socket.releaseReplies();

            claim("what Alice and Bob get", () -> {
                        socket.objectToOverlap();
                        return List.of(alice.result(), bob.result());
                    })
                    .gives(List.of(first.replyTo(ALICE), second.replyTo(BOB)));
        }
    }

    @Test
    @Stage(2)
    void threadsThatArriveAtTheSameMomentAreKeptApartToo() {
        given("A stress: " + Stress.THREADS + " threads run free, with no schedule, on one LockedClient. It finds"
                + " gaps in the locking itself, such as one between checking a flag and setting it.");
        claim("their SETs and GETs", () -> Stress.commands(redis, shared()))
                .gives("one command at a time", connections -> true);
    }

    @Test
    @Stage(3)
    void aCommandThatThrowsLetsGoOfTheLock() {
        for (Command command : Command.values()) {
            try (LockedClient client = on(ScriptedSocket.answering(redis, "-ERR no\r\n", "$4\r\nplum\r\n"))) {
                claim("Alice's " + command, () -> command.by(ALICE, client)).throwsA(RedisErrorException.class);
                then("Alice's " + command + " has thrown. Bob, on another thread, sends a GET.");
                claim("Bob's GET", Background.start("Bob", () -> client.get("bob"))::result)
                        .gives("plum");
            }
        }
    }

    @Test
    @Stage(3)
    void twoInstancesDoNotHoldEachOtherUp() {
        given("Two LockedClients, each with a connection of its own. Alice waits for a slow reply on the first.");
        WatchedSocket slow = new WatchedSocket(redis, 1);
        try (LockedClient first = on(slow);
                LockedClient second = on(redis.connect())) {
            slow.holdReplies();
            Background<String> alice = Background.start("Alice", () -> first.get("alice"));
            slow.awaitHeldRead();

            claim("Bob's GET on the second", Background.start("Bob", () -> second.get("bob"))::result)
                    .gives("plum");

            slow.releaseReplies();
            claim("Alice's GET", alice::result).gives("kiwi");
        }
    }

    @Test
    @Stage(3)
    void closingClosesTheClient() {
        given("We make a LockedClient, and call its close().");
        Socket socket = redis.connect();
        on(socket).close();
        claim("socket.isClosed()", socket::isClosed).gives(true);
    }

    @ParameterizedTest(name = "{0} threads: {1} are possible")
    @CsvSource({"2, 2, 4", "3, 6, 84", "4, 24, 2496"})
    void theOnlySchedulesLeftAreThoseWithNoOverlap(int threads, int possible, int impossible) {
        Tally tally = new Race(redis, shared()).everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(possible);
        assertThat(tally.impossible()).hasSize(impossible);
    }

    @Test
    void aSetCannotBeTornByAnother() {
        assertThat(new Race(redis, shared()).tornRequest().isPossible()).isFalse();
        assertThat(redis.admin().mget("alice", "bob")).containsExactly("kiwi", "plum");
    }

    /** The checker's -Dschedule plays on this too. */
    static Subject.Factory shared() {
        return sockets -> {
            LockedClient client = on(sockets.get());
            return new Subject(client::get, client::set, client::close);
        };
    }

    private static LockedClient on(Socket socket) {
        return new LockedClient(new Client(new Connection(socket)));
    }
}
