package tinyjedis.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static tinyjedis.Protocol.Command.GET;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.lab.Bytes.utf8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import tinyjedis.Protocol;
import tinyjedis.lab.Endpoint;

/** The floor: a socket for each thread, ready-made requests, and replies compared without being parsed. */
final class BareSockets extends Session {
    private final Map<Entry, Exchange> exchanges;
    private final Endpoint redis;

    BareSockets(Endpoint redis) {
        this(redis, new ConcurrentHashMap<>());
    }

    private BareSockets(Endpoint redis, Map<Entry, Exchange> exchanges) {
        super(() -> exchanges.values().forEach(exchange -> IOUtils.closeQuietly(exchange.socket)));
        this.redis = redis;
        this.exchanges = exchanges;
    }

    @Override
    boolean get(Entry entry) {
        return play(entry, () -> gets(entry, 1));
    }

    @Override
    boolean getMany(Entry entry) {
        return play(entry, () -> gets(entry, Contender.PIPELINE_LENGTH));
    }

    @Override
    boolean set(Entry entry) {
        return play(
                entry,
                () -> new Exchange(redis.connect(), Protocol.encode(SET, entry.key, entry.value), utf8("+OK\r\n")));
    }

    private Exchange gets(Entry entry, int count) {
        String request = new String(Protocol.encode(GET, entry.key), ISO_8859_1);
        String reply = "$" + entry.value.length + "\r\n" + new String(entry.value, ISO_8859_1) + "\r\n";
        return new Exchange(
                redis.connect(),
                request.repeat(count).getBytes(ISO_8859_1),
                reply.repeat(count).getBytes(ISO_8859_1));
    }

    private boolean play(Entry entry, Supplier<Exchange> firstTime) {
        Exchange exchange = exchanges.get(entry);
        if (exchange == null) {
            exchange = firstTime.get();
            exchanges.put(entry, exchange);
        }
        return exchange.play();
    }

    private static final class Exchange {
        private final Socket socket;
        private final byte[] request;
        private final byte[] expected;
        private final byte[] buffer;

        Exchange(Socket socket, byte[] request, byte[] expected) {
            this.socket = socket;
            this.request = request;
            this.expected = expected;
            buffer = new byte[expected.length];
        }

        boolean play() {
            try {
                socket.getOutputStream().write(request);
                return socket.getInputStream().readNBytes(buffer, 0, buffer.length) == buffer.length
                        && Arrays.equals(buffer, expected);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
