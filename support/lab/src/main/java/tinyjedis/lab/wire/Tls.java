package tinyjedis.lab.wire;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Wait;

/** A self-signed certificate for the name "localhost", and both ends of a connection that trust it. */
public final class Tls {
    private static final String PASSWORD = "throwaway";

    private final SSLContext context;

    public Tls(Path folder) throws IOException, GeneralSecurityException, InterruptedException {
        KeyStore store = KeyStore.getInstance(generateKey(folder), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    private static File generateKey(Path folder) throws IOException, InterruptedException {
        File store = folder.resolve("localhost.p12").toFile();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "SAN=dns:localhost"));
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", store.toString()));
        Process keytool = new ProcessBuilder(command).start();
        if (!keytool.waitFor(Wait.DEADLINE.toSeconds(), SECONDS) || keytool.exitValue() != 0) {
            keytool.destroyForcibly();
            throw new IOException("keytool made no certificate");
        }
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
