package tinyjedis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.Test;
import tinyjedis.Connection;

/** An answer to the lesson's "Your turn". */
class PongServerTest {
    private static void serve(ServerSocket listener) {
        try (Socket client = listener.accept()) {
            InputStream in = client.getInputStream();
            for (int next = in.read(); next != -1; next = in.read()) {
                if (next == '\n') {
                    client.getOutputStream().write("+PONG\r\n".getBytes(UTF_8));
                }
            }
        } catch (IOException e) {
            // The client has gone.
        }
    }

    @Test
    void itAnswersOnlyWhenTheLineHasEnded() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress(); // so that no other machine can connect
        try (ServerSocket listener = new ServerSocket(0, 1, loopback); // any free port, and one waiting client
                Socket socket = new Socket(loopback, listener.getLocalPort());
                Connection connection = new Connection(socket)) {
            new Thread(() -> serve(listener)).start();

            socket.setSoTimeout(200);
            assertThatThrownBy(() -> connection.sendCommand("PING".getBytes(UTF_8)))
                    .isInstanceOf(SocketTimeoutException.class);

            socket.setSoTimeout(10_000); // this reply must come, so give a slow machine time
            assertThat(connection.sendCommand("\r\n".getBytes(UTF_8))).isEqualTo("+PONG\r\n".getBytes(UTF_8));
        }
    }
}
