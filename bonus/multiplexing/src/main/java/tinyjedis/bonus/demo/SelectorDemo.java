package tinyjedis.bonus.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.List;
import tinyjedis.lab.server.Redis;

/** NIO: one thread waits for three sockets at once, and takes each reply when it comes. */
public final class SelectorDemo {
    /** Redis answers these after two seconds, after one, and at once. Each reply is one line of ASCII. */
    private static final List<String> COMMANDS = List.of("BLPOP nothing 2", "BLPOP nothing 1", "PING");

    private record Request(String command, SocketChannel socket, StringBuilder reply) {}

    public static void main(String[] args) throws IOException {
        try (Redis redis = Redis.forDemo(List.of("nothing"));
                Selector selector = Selector.open()) {
            for (String command : COMMANDS) {
                SocketChannel socket = SocketChannel.open(new InetSocketAddress(redis.host(), redis.port()));
                socket.write(UTF_8.encode(command + "\r\n"));
                socket.configureBlocking(false); // from now on, read returns at once with whatever has come
                Request request = new Request(command, socket, new StringBuilder());
                socket.register(selector, SelectionKey.OP_READ, request); // watch it for bytes, and attach the request
                System.out.println("Sent " + command);
            }
            while (selector.keys().stream().anyMatch(SelectionKey::isValid)) { // until all the sockets are closed
                if (selector.select(10_000) == 0) { // the only wait: it ends when any socket has bytes
                    throw new SocketTimeoutException("no reply came in 10 s");
                }
                for (SelectionKey ready : selector.selectedKeys()) { // one key for each socket that has bytes
                    read((Request) ready.attachment());
                }
                selector.selectedKeys().clear(); // select only adds to this set
            }
        }
    }

    /** One read may bring only part of a reply. The rest comes after a later select. */
    private static void read(Request request) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(1024);
        if (request.socket().read(bytes) == -1) {
            throw new EOFException("the server closed the connection");
        }
        bytes.flip(); // from filling the buffer to taking what is in it
        request.reply().append(UTF_8.decode(bytes));
        String reply = request.reply().toString();
        if (reply.endsWith("\r\n")) {
            System.out.println("Got " + reply.strip() + " for " + request.command());
            request.socket().close();
        }
    }
}
