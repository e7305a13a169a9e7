package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tinyjedis.Protocol.Command.GET;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import tinyjedis.Protocol;

/** What the draft pool lends: a client that leaves its socket open after a timeout. It reads one-line values. */
final class DraftClient {
    private final Socket socket;
    private final BufferedReader lines;

    DraftClient(Socket connected) throws IOException {
        socket = connected;
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    String get(String key) throws IOException {
        socket.getOutputStream().write(Protocol.encode(GET, key.getBytes(UTF_8)));
        lines.readLine(); // the length
        return lines.readLine();
    }
}
