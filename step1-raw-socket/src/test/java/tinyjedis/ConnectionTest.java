package tinyjedis;

import static tinyjedis.lab.Bytes.utf8;
import static tinyjedis.lab.Bytes.visible;
import static tinyjedis.lab.stages.Claim.claim;
import static tinyjedis.lab.stages.Story.given;
import static tinyjedis.lab.stages.Story.then;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.ScriptedSocket;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Peer;
import tinyjedis.lab.wire.TappedSocket;

class ConnectionTest {
    private static final byte[] PING = utf8("ping\r\n");

    private final Redis redis = ThrowawayRedis.forTest();

    @Test
    @Stage(1)
    void theReplyIsOnlyTheBytesThatWereRead() throws IOException {
        given("A real Redis.");
        try (Connection connection = new Connection(redis.connect())) {
            claim("the reply to ping\\r\\n", () -> connection.sendCommand(PING)).gives(utf8("+PONG\r\n"));
        }
    }

    @Test
    @Stage(1)
    void oneConnectionCarriesOneRequestAfterAnother() throws IOException {
        given("A real Redis.");
        try (Connection connection = new Connection(redis.connect())) {
            then("We send set ant 123456\\r\\n.");
            byte[] first = connection.sendCommand(utf8("set ant 123456\r\n"));
            claim("the reply to get ant\\r\\n", () -> connection.sendCommand(utf8("get ant\r\n")))
                    .gives(utf8("$6\r\n123456\r\n"));
            claim("the first reply, looked at again", () -> first).gives(utf8("+OK\r\n"));
        }
    }

    @Test
    @Stage(1)
    void theRequestLeavesUnchangedInOneWrite() throws IOException {
        byte[] request = {'e', 'c', 'h', 'o', ' ', (byte) 0xff, '\r', '\n'};
        given("We send " + visible(request) + ", in which \\xff is a byte that is not text.");
        List<byte[]> writes = new ArrayList<>();
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                writes.add(bytes);
                wire.write(bytes);
            }
        };
        try (Connection connection = new Connection(redis.connect(socket, Wait.DEADLINE))) {
            connection.sendCommand(request);
        }
        claim("the number of writes to the socket", writes::size).gives(1);
        claim("the bytes written", () -> writes.get(0)).gives(request);
    }

    @Test
    @Stage(1)
    void aReplyMayHoldAnyBytes() throws IOException {
        byte[] reply = {0, (byte) 0xff, '\n', (byte) 0x80, ' ', 0};
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, List.of(reply)))) {
            claim("what sendCommand returns", () -> connection.sendCommand(PING))
                    .gives(reply);
        }
    }

    @Test
    @Stage(1)
    void oneReadIsMadeEvenIfItBringsOnlyPartOfAReply() throws IOException {
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, "+PO", "NG\r\n"))) {
            claim("what sendCommand returns", () -> connection.sendCommand(PING))
                    .gives(utf8("+PO"));
        }
    }

    @Test
    @Stage(1)
    void whatOneReadLeavesIsThereForTheNext() throws IOException {
        byte[] reply = utf8("0123456789".repeat(2000));
        ByteArrayOutputStream collected = new ByteArrayOutputStream();
        try (Connection connection = new Connection(ScriptedSocket.answering(redis, List.of(reply)))) {
            then("We call sendCommand until that many bytes have come. None may get lost between two calls.");
            for (int calls = 0; collected.size() < reply.length && calls < reply.length; calls++) {
                collected.writeBytes(connection.sendCommand(PING));
            }
        }
        claim("all that the calls returned", collected::toByteArray).gives(reply);
    }

    @Test
    @Stage(2)
    void openConnectsToAHostAndPort() throws IOException {
        given("Connection.open on a real Redis.");
        try (Connection connection = Connection.open(redis.host(), redis.port(), Wait.DEADLINE)) {
            claim("the reply to ping\\r\\n", () -> connection.sendCommand(PING)).gives(utf8("+PONG\r\n"));
        }
    }

    @Test
    @Stage(2)
    void aReadEndsAtTheTimeout() throws IOException {
        given("Connection.open with a timeout of 100 ms, and a request that Redis answers after 1,500 ms.");
        try (Connection connection = Connection.open(redis.host(), redis.port(), Duration.ofMillis(100))) {
            claim("sendCommand", () -> connection.sendCommand(utf8("blpop nothing 1.5\r\n")))
                    .throwsA(SocketTimeoutException.class);
        }
    }

    @Test
    @Stage(2)
    void theEndOfTheStreamThrows() throws IOException {
        given("A server that hangs up without a reply, so that read returns -1.");
        try (Peer peer = new Peer(Socket::shutdownOutput);
                Connection connection = Connection.open(peer.host(), peer.port(), Wait.DEADLINE)) {
            claim("sendCommand", () -> connection.sendCommand(PING)).throwsA(EOFException.class);
        }
    }

    @Test
    @Stage(2)
    void closeClosesTheSocket() throws IOException {
        given("We make a Connection from a socket, and call its close().");
        Socket socket = redis.connect();
        new Connection(socket).close();
        claim("socket.isClosed()", socket::isClosed).gives(true);
    }
}
