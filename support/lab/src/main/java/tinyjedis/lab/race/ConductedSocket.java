package tinyjedis.lab.race;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import redis.clients.jedis.JedisSocketFactory;
import tinyjedis.lab.Redis;
import tinyjedis.lab.TappedSocket;
import tinyjedis.lab.Wait;

/** A real socket that records an {@link Actor}'s bytes and parks it between its write and its read. */
public final class ConductedSocket extends TappedSocket {
    /** Every reply has arrived before a read is allowed, so a read that finds nothing need not wait long. */
    private static final int STARVED_MILLIS = 20;

    private final int number;
    private final Deque<Integer> unreadReplyLengths = new ConcurrentLinkedDeque<>();

    private boolean parksInRead;

    private ConductedSocket(int number) {
        this.number = number;
    }

    /** Each call connects a new socket, numbered from 1. */
    public static Supplier<Socket> to(Redis redis) {
        AtomicInteger count = new AtomicInteger();
        return () -> redis.connect(new ConductedSocket(count.incrementAndGet()), Wait.DEADLINE);
    }

    /** Jedis empties its buffer only after a write has returned, so its threads park as they begin to read. */
    public static JedisSocketFactory forJedis(Supplier<Socket> conducted) {
        return () -> {
            ConductedSocket socket = (ConductedSocket) conducted.get();
            socket.parksInRead = true;
            return socket;
        };
    }

    @Override
    protected void write(OutputStream wire, byte[] request) throws IOException {
        if (!(Thread.currentThread() instanceof Actor actor) || !actor.isMove(request)) {
            wire.write(request);
            return;
        }
        actor.hasWritten = true;
        if (actor.cutBeforeEnd > 0) {
            int cut = request.length - actor.cutBeforeEnd;
            send(wire, actor, Arrays.copyOf(request, cut));
            actor.park();
            send(wire, actor, Arrays.copyOfRange(request, cut, request.length));
        } else {
            int unread = getInputStream().available();
            send(wire, actor, request);
            unreadReplyLengths.add(awaitMoreThan(unread) - unread);
        }
        if (!parksInRead) {
            actor.park();
        }
    }

    private void send(OutputStream wire, Actor actor, byte[] bytes) throws IOException {
        wire.write(bytes);
        actor.trace.add(new Event.Transfer(actor.role, true, number, bytes));
    }

    /** Polled by hand: this runs thousands of times, and a reply takes microseconds. */
    private int awaitMoreThan(int unread) throws IOException {
        InputStream wire = getInputStream();
        long start = System.nanoTime();
        while (wire.available() <= unread) {
            if (System.nanoTime() - start > Wait.DEADLINE.toNanos()) {
                throw new SocketTimeoutException("Redis did not answer");
            }
            LockSupport.parkNanos(10_000);
        }
        return wire.available();
    }

    @Override
    protected int read(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        if (!(Thread.currentThread() instanceof Actor actor) || !actor.hasWritten) {
            return wire.read(buffer, offset, length);
        }
        if (parksInRead) {
            actor.park();
        }
        int count;
        if (actor.readsGreedily) {
            unreadReplyLengths.clear();
            count = readWhatHasArrived(wire, buffer, offset, length);
        } else {
            Integer replyLength = unreadReplyLengths.poll();
            count = wire.read(buffer, offset, replyLength == null ? length : Math.min(length, replyLength));
        }
        if (count > 0) {
            byte[] bytes = Arrays.copyOfRange(buffer, offset, offset + count);
            actor.trace.add(new Event.Transfer(actor.role, false, number, bytes));
        }
        return count;
    }

    private int readWhatHasArrived(InputStream wire, byte[] buffer, int offset, int length) throws IOException {
        int timeout = getSoTimeout();
        setSoTimeout(STARVED_MILLIS);
        try {
            return wire.read(buffer, offset, length);
        } finally {
            setSoTimeout(timeout);
        }
    }
}
