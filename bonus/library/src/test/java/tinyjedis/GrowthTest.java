package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;
import static tinyjedis.lab.Bytes.utf8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Allocation;
import tinyjedis.lab.wire.Peer;

/** Ten times the data costs ten times the memory, and no more. */
class GrowthTest {
    private static final int MIB = 1024 * 1024;

    private final Redis redis = ThrowawayRedis.forTest();

    @AutoClose
    private final Client client = new Client(new Connection(redis.connect()));

    @ParameterizedTest
    @ValueSource(ints = {3 * MIB, 30 * MIB})
    void aValueIsCopiedOnceOnItsWayOut(int size) {
        byte[] value = new byte[size];

        assertThat(Allocation.during(() -> client.set(utf8("key"), value))).isLessThan(size * 11L / 10);
        assertThat(redis.admin().strlen("key")).isEqualTo(size);
    }

    /** A peer, because under Wine the Windows port of Redis stops sending once the socket's buffer has been full. */
    @ParameterizedTest
    @ValueSource(ints = {3 * MIB, 30 * MIB})
    void aValueIsCopiedTwiceOnItsWayIn(int size) {
        byte[] value = new byte[size];
        new Random(1).nextBytes(value);
        List<byte[]> got = new ArrayList<>();
        try (Peer peer = new Peer(socket -> {
                    socket.getOutputStream().write(utf8("$" + size + "\r\n"));
                    socket.getOutputStream().write(value);
                    socket.getOutputStream().write(utf8("\r\n"));
                });
                Client reader = new Client(new Connection(peer.connect()))) {
            assertThat(Allocation.during(() -> got.add(reader.get(utf8("key")))))
                    .isLessThan(size * 22L / 10);
        }
        assertThat(Arrays.mismatch(got.get(0), value)).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {20_000, 200_000})
    void anArrayCostsTheSameForEachElement(int size) {
        String[] push =
                IntStream.rangeClosed(0, size).mapToObj(Integer::toString).toArray(String[]::new);
        List<Reply> got = new ArrayList<>();

        assertThat(Allocation.during(() -> client.call("RPUSH", push))).isLessThan(size * 300L);
        assertThat(Allocation.during(() -> got.add(client.call("LRANGE", push[0], "0", "-1"))))
                .isLessThan(size * 300L);
        assertThat(got.get(0).asList()).hasSize(size).endsWith(new Reply.BulkString(utf8(push[size])));
    }
}
