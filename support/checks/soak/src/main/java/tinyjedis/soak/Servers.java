package tinyjedis.soak;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.Semaphore;
import tinyjedis.Connection;
import tinyjedis.Connector;
import tinyjedis.lab.LabException;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.wire.TappedSocket;

/** Two servers, of which one is the primary, and connections to whichever that is. */
final class Servers implements Connector {
    /** Stands for any Error, such as a stack overflow. */
    static final class StagedError extends Error {}

    private final Semaphore errorsToThrow = new Semaphore(0);
    private volatile ThrowawayRedis primary;
    private ThrowawayRedis standby;

    Servers(ThrowawayRedis primary, ThrowawayRedis standby) {
        this.primary = primary;
        this.standby = standby;
    }

    ThrowawayRedis primary() {
        return primary;
    }

    /** The old primary keeps its connections open, and refuses their commands. It never finds its own primary. */
    void failOver() {
        ThrowawayRedis demoted = primary;
        standby.restart();
        demoted.admin().configSet("replica-serve-stale-data", "no"); // a stale read is no fault of the client's
        demoted.admin().replicaof(Endpoint.LOOPBACK, ThrowawayRedis.freePort());
        primary = standby;
        standby = demoted;
    }

    void throwAfterTheNextWrites(int count) {
        errorsToThrow.release(count);
    }

    @Override
    public Connection connect() throws IOException {
        Socket socket = new TappedSocket() {
            @Override
            protected void write(OutputStream wire, byte[] bytes) throws IOException {
                wire.write(bytes);
                if (errorsToThrow.tryAcquire()) {
                    throw new StagedError();
                }
            }
        };
        try {
            return new Connection(primary.connect(socket, Fault.CLIENT_TIMEOUT));
        } catch (LabException e) {
            throw new IOException(e);
        }
    }
}
