package tinyjedis.lab.stages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import tinyjedis.lab.race.Caller;
import tinyjedis.lab.race.Event;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Wait;
import tinyjedis.lab.wire.TappedSocket;

/**
 * A real socket that notices when one {@link Caller} writes while another has yet to read its reply.
 *
 * <p>It holds a thread in a read, where the conductor holds it in a write. A buffered stream locks one of the two, and
 * so can hide a missing lock from one of them, but not from both.
 */
public final class WatchedSocket extends TappedSocket {
    private static final int MOVES_DRAWN = 6;

    private final int number;
    private final List<Event.Transfer> moves = new ArrayList<>();
    private @Nullable String overlap;
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private volatile boolean isHolding;

    public WatchedSocket(Endpoint server, int number) {
        this.number = number;
        server.connect(this, Wait.DEADLINE);
    }

    public void holdReplies() {
        gate = new CountDownLatch(1);
    }

    public void awaitHeldRead() {
        Wait.until("a thread to read its reply", () -> isHolding);
    }

    public void releaseReplies() {
        gate.countDown();
    }

    /** Fails, with the moves that led up to it, if two commands have overlapped. */
    public synchronized void objectToOverlap() {
        if (overlap != null) {
            List<Outcome.Result> lanes = Caller.ALL.stream()
                    .filter(caller ->
                            moves.stream().anyMatch(move -> move.caller().equals(caller)))
                    .map(caller -> new Outcome.Result(caller, caller.key(), "", "", false))
                    .toList();
            Story.draw(new Outcome(true, moves.size(), lanes, List.copyOf(moves)).timeline());
            throw new Objection(overlap);
        }
    }

    @Override
    protected void write(OutputStream wire, byte[] request) throws IOException {
        String text = new String(request, ISO_8859_1);
        Caller.ALL.stream()
                .filter(caller -> text.contains("\r\n" + caller.key() + "\r\n"))
                .forEach(caller -> noteWrite(caller, request));
        wire.write(request);
    }

    @Override
    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        isHolding = gate.getCount() > 0;
        try {
            if (isHolding && !gate.await(Wait.DEADLINE.toSeconds(), SECONDS)) {
                throw new InterruptedIOException("the lab never released the reply");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the lab held the reply");
        }
        int count = wire.read(buffer, offset, length);
        noteRead(Arrays.copyOfRange(buffer, offset, offset + Math.max(0, count)));
        return count;
    }

    private synchronized void noteWrite(Caller caller, byte[] request) {
        if (overlap != null) {
            return;
        }
        if (!moves.isEmpty() && last().isWrite() && !last().caller().equals(caller)) {
            overlap = "%s wrote before %s had read a reply, on one connection. Whoever reads first takes %2$s's."
                    .formatted(caller.name(), last().caller().name());
        }
        moves.add(new Event.Transfer(caller, true, number, request, caller));
        moves.subList(0, Math.max(0, moves.size() - MOVES_DRAWN)).clear();
    }

    /** Reads in a row are drawn as one. */
    private synchronized void noteRead(byte[] bytes) {
        if (overlap == null && !moves.isEmpty()) {
            Event.Transfer last = last().isWrite() ? last() : moves.remove(moves.size() - 1);
            byte[] reply = last.isWrite() ? bytes : ArrayUtils.addAll(last.bytes(), bytes);
            moves.add(new Event.Transfer(last.caller(), false, number, reply, last.caller()));
        }
    }

    private Event.Transfer last() {
        return moves.get(moves.size() - 1);
    }
}
