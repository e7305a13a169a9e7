package tinyjedis.demo;

import tinyjedis.Client;

/** Gets one key, and adds what came back to the results. */
record ClientRunnable(Client client, String key, Results results) implements Runnable {
    @Override
    public void run() {
        try {
            results.add(key, client.get(key));
        } catch (RuntimeException e) {
            results.addFailure(e);
        }
    }
}
