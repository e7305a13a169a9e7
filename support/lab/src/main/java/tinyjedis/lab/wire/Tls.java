package tinyjedis.lab.wire;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.ChildJvm;

/** A self-signed certificate for the name "localhost", and both ends of a connection that trust it. */
public final class Tls {
    private static final String PASSWORD = "throwaway";

    private final SSLContext context;

    public Tls(Path folder) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(generateKey(folder), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    private static File generateKey(Path folder) throws IOException {
        File store = folder.resolve("localhost.p12").toFile();
        String program =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        ProcessBuilder keytool = new ProcessBuilder(program, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost");
        keytool.command().addAll(List.of("-ext", "SAN=dns:localhost", "-storepass", PASSWORD, "-keystore", "" + store));
        ChildJvm.outputOf(keytool);
        return store;
    }

    @SuppressWarnings("AddressSelection") // a literal address
    public ServerSocket listen() throws IOException {
        return context.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getByName(Endpoint.LOOPBACK));
    }

    public SSLSocketFactory sockets() {
        return context.getSocketFactory();
    }
}
