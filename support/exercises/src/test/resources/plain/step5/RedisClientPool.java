package tinyjedis;

import java.io.IOException;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;

/** A monitor and a count, where the course has a queue of slots. */
public final class RedisClientPool implements AutoCloseable {
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Connector connector;
    private final Duration maxWait;
    private int free;
    private boolean shut;

    public RedisClientPool(String host, int port, int size) {
        this(() -> Connection.open(host, port, Duration.ofSeconds(2)), size, Duration.ofSeconds(5));
    }

    public RedisClientPool(Connector connector, int size, Duration maxWait) {
        this.connector = connector;
        this.maxWait = maxWait;
        free = size;
    }

    public Client getClient() {
        Connection found = reserve();
        Connection lent = found != null ? found : dial();
        return new Client(lent, () -> release(lent));
    }

    private synchronized Connection reserve() {
        long end = System.nanoTime() + maxWait.toNanos();
        while (free <= 0 && !shut) {
            long left = end - System.nanoTime();
            if (left <= 0) throw new PoolTimeoutException("all busy");
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                throw new RedisException("interrupted", e);
            }
        }
        if (shut) throw new IllegalStateException();
        free--;
        return idle.poll();
    }

    private Connection dial() {
        Connection made = null;
        try {
            return made = connector.connect();
        } catch (IOException e) {
            throw new RedisConnectionException("no connection", e);
        } finally { if (made == null) release(null); }
    }

    private synchronized void release(Connection back) {
        if (back != null && shut) back.close();
        if (back != null && !back.s.isClosed()) idle.push(back);
        free++; notifyAll();
    }

    public void returnClient(Client client) {
        client.close();
    }

    @Override
    public synchronized void close() {
        shut = true; notifyAll();
        idle.forEach(Connection::close);
    }
}
