package tinyjedis.exercises;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the reader writes in one step.
 *
 * @param file holds the blanks, and is named from the step's source folder
 * @param hints by the signature of each method to be emptied
 * @param giveaways helper methods that only the solution needs
 */
record Exercise(int step, String module, String file, String test, Map<String, String> hints, Set<String> giveaways) {
    static final String SOURCES = "src/main/java";

    static final List<Exercise> ALL = List.of(
            new Exercise(
                    1,
                    "step1-raw-socket",
                    "tinyjedis/Connection.java",
                    "tinyjedis.ConnectionTest",
                    Map.of("sendCommand(byte[])", """
                            Write the request to the socket's output stream.
                            Read once from its input stream, into a buffer of READ_SIZE bytes.
                            Return only the bytes that were read. If read returns -1, throw an EOFException."""),
                    Set.of()),
            new Exercise(
                    2,
                    "step2-resp-protocol",
                    "tinyjedis/Protocol.java",
                    "tinyjedis.ProtocolTest",
                    Map.of("encode(byte[], byte[][])", """
                            First '*', the number of parts (the command is one of them) and CRLF.
                            Then for each part '$', its length and CRLF, and its bytes and CRLF.
                            Numbers are written as text. A java.io.ByteArrayOutputStream and writeBytes will do.
                            The size limits are not part of the exercise."""),
                    Set.of("putBulkString", "putHeader", "requestSize", "bulkStringSize", "headerSize")),
            new Exercise(
                    3,
                    "step3-client-api",
                    "tinyjedis/ReplyReader.java",
                    "tinyjedis.ReplyReaderTest",
                    Map.of(
                            "read(int)", """
                            readByte() gives the type: + - : $ or *. Any other is a ProtocolException.
                            The first three are one line each: see readLine() and readNumber().
                            An array lies one level of nesting deeper.""",
                            "readBulkString()", """
                            readLength(Protocol.MAX_BULK_BYTES) gives the length, and NIL_LENGTH means Reply.Nil.
                            Otherwise take that many bytes with readBytes, then expect '\\r' and '\\n'.""",
                            "readArray(int)", """
                            readLength(Integer.MAX_VALUE) gives the count, and NIL_LENGTH means Reply.Nil.
                            Each item is a whole reply, and you already have a method that reads one.
                            The nesting limit is not part of the exercise."""),
                    Set.of()),
            new Exercise(
                    4,
                    "step4-multithread-bug",
                    "tinyjedis/demo/LockedClient.java",
                    "tinyjedis.demo.LockedClientTest",
                    Map.of(
                            "set(String, String)",
                                    "Call client.set, and let no other thread in between its write and its read.",
                            "get(String)", "The same for client.get. A SET must keep a GET out too."),
                    Set.of()),
            new Exercise(
                    5,
                    "step5-blocking-pool",
                    "tinyjedis/RedisClientPool.java",
                    "tinyjedis.BorrowingTest",
                    Map.of(
                            "getClient()", """
                            takeSlot() waits for a slot. Use its connection if it has one that stillWorks, else connect().
                            Return new Client(new Loan(connection, lender)).
                            If anything throws once you hold the slot, put an empty slot back first.
                            A closed pool is not part of the exercise.""",
                            "takeBack(Connection)", """
                            A loan has ended. Put one slot in the queue: with the connection if it isOpen(), else empty."""),
                    Set.of()));

    Path solution(Path course) {
        return course.resolve(module).resolve(SOURCES);
    }

    Path testFile(Path course) {
        return course.resolve(module).resolve("src/test/java").resolve(test.replace('.', '/') + ".java");
    }
}
