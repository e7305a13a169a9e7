package tinyjedis.incidents.demo;

import java.util.logging.LogManager;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.Relay;

/** A Redis for one test, which can freeze, or fail to save. */
final class UnreliableRedis implements Endpoint, AutoCloseable {
    private static final String[] OPTIONS = optionsThatLetASaveFail();

    private final ThrowawayRedis server = ThrowawayRedis.start(OPTIONS);
    private final Relay network = new Relay(server);

    UnreliableRedis() {
        LogManager.getLogManager().reset(); // Lettuce and Spring log each failure
    }

    private static String[] optionsThatLetASaveFail() {
        try (ThrowawayRedis probe = ThrowawayRedis.start()) {
            return probe.isAtLeast("7.0") ? new String[] {"--enable-protected-configs", "yes"} : new String[0];
        }
    }

    @Override
    public int port() {
        return network.port();
    }

    /** A way in that never freezes. */
    Redis server() {
        return server;
    }

    /** Clients can connect and send, but get no reply. */
    void freeze() {
        network.holdReplies();
    }

    /** The replies that were held come now. */
    void unfreeze() {
        network.releaseReplies();
    }

    /** From now on, Redis answers MISCONF to each write, and to PING. */
    void failASave() {
        server.assumeVersion("7.0", "enable-protected-configs");
        server.admin().configSet("dbfilename", "."); // no file can have that name
        server.admin().bgsave();
        Wait.until(
                "the save to fail", () -> server.info("rdb_last_bgsave_status").equals("err"));
        server.admin().configSet("save", "3600 1");
    }

    void allowWrites() {
        server.admin().configSet("save", "");
    }

    @Override
    public void close() {
        unfreeze();
        network.close();
        server.close();
    }
}
