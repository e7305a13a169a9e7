package tinyjedis.incidents.demo;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.ChildJvm;

/** A second port of a Redis, which takes only TLS. */
record TlsPort(int port, Path certificate) implements Endpoint {
    private static final String MAKE_CERTIFICATE =
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem";

    /** Skips the test if openssl is missing, or if this Redis was built without TLS. */
    static TlsPort open(Redis redis, Path folder) {
        TlsPort tls = new TlsPort(ThrowawayRedis.freePort(), folder.resolve("certificate.pem"));
        Outcome opened = Outcome.of(() -> {
            ChildJvm.outputOf(new ProcessBuilder(MAKE_CERTIFICATE.split(" "))
                    .directory(folder.toFile())
                    .redirectErrorStream(true));
            redis.admin().configSet("tls-cert-file", tls.certificate.toString());
            redis.admin().configSet("tls-key-file", folder.resolve("key.pem").toString());
            redis.admin().configSet("tls-auth-clients", "no");
            return redis.admin().configSet("tls-port", String.valueOf(tls.port));
        });
        assumeTrue(opened.failure() == null, "no TLS here: " + opened.failure());
        return tls;
    }
}
