package tinyjedis.demo;

import tinyjedis.Client;
import tinyjedis.RedisClientPool;

/** Gets one key, and adds what came back to the results. */
record ClientRunnable(RedisClientPool pool, String key, Results results) implements Runnable {
    @Override
    public void run() {
        try (Client client = pool.getClient()) {
            results.add(key, client.get(key));
        } catch (RuntimeException e) {
            results.addFailure(e);
        }
    }
}
