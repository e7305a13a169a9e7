import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { course } from "./course.js";

const CLIENT = "src/main/java/tinyjedis";

/**
 * Saves a file of the reader's. A new folder starts as the course's client.
 * @type {(folder: string, step: string, name: string, text: string) => void}
 */
function save(folder, step, name, text) {
  const client = join(course, folder, CLIENT);
  if (!existsSync(client)) {
    cpSync(join(course, step, CLIENT), client, { recursive: true, filter: (path) => !/(demo|tour)$/.test(path) });
  }
  const file = join(client, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/**
 * Saves the reader's lock with this body for get, on line 7.
 * @param {string} body
 */
export function saveLock(body) {
  const text = `package tinyjedis.demo;
    public class LockedClient implements AutoCloseable {
        final tinyjedis.Client client;
        volatile boolean busy; static int calls;
        public LockedClient(tinyjedis.Client client) { this.client = client; }
        public String get(String key) {
            ${body}
        }
        public String set(String key, String value) { return client.set(key, value); }
        public void close() { client.close(); }
        final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
        final java.util.concurrent.locks.Condition free = lock.newCondition();
    }`;
  save("my-work/step4", "step4-multithread-bug", "demo/LockedClient.java", text);
}

/**
 * A pool of the clients in a queue named idle, with these bodies for getClient and returnClient.
 * @type {(getClient: string, returnClient: string) => string}
 */
export const poolWith = (getClient, returnClient) => `package tinyjedis;
    public class RedisClientPool implements AutoCloseable {
        final java.util.concurrent.BlockingQueue<Client> idle = new java.util.concurrent.LinkedBlockingQueue<>();
        public RedisClientPool(String host, int port, int size) { throw new UnsupportedOperationException(); }
        public RedisClientPool(Connector connector, int size, java.time.Duration maxWait) {
            try { while (idle.size() < size) idle.add(new Client(connector.connect())); }
            catch (java.io.IOException e) { throw new RuntimeException(e); }
        }
        Client take() { try { return idle.take(); } catch (InterruptedException e) { throw new RuntimeException(e); } }
        public Client getClient() { ${getClient} }
        public void returnClient(Client client) { ${returnClient} }
        public void close() { idle.forEach(Client::close); }
    }`;

/** @param {string} text */
export const savePool = (text) => save("my-work/step5", "step5-blocking-pool", "RedisClientPool.java", text);
