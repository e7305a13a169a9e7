package tinyjedis;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;

/** A name such as "localhost" may stand for several addresses, and a server may listen on just one. A side matter. */
final class Dialer {
    private Dialer() {}

    /** Returns a socket to the first address that answers. Each address gets the whole timeout. */
    static Socket connect(String host, int port, int timeoutMillis) throws IOException {
        IOException failure = new UnknownHostException(host);
        for (InetAddress address : InetAddress.getAllByName(host)) {
            Socket socket = new Socket();
            try {
                socket.connect(new InetSocketAddress(address, port), timeoutMillis);
                return socket;
            } catch (IOException e) {
                socket.close();
                failure = e;
            }
        }
        throw failure;
    }
}
