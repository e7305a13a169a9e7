package tinyjedis.playground;

/** What each thread runs. */
record Tasks(Shared shared, String key) {
    void getOwnKey() throws Exception {
        shared.get(key);
    }

    void getThenSet() throws Exception {
        String seen = shared.get(key);
        long next = Long.parseLong(seen) + 1;
        shared.set(key, Long.toString(next));
    }

    void incr() throws Exception {
        shared.incr(key);
    }
}
