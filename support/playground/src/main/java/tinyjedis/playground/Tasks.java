package tinyjedis.playground;

import tinyjedis.lab.race.Subject;

/** What each thread runs. */
record Tasks(Subject shared, String key) {
    void getOwnKey() {
        shared.get(key);
    }

    void getThenSet() {
        String seen = shared.get(key);
        long next = Long.parseLong(seen) + 1;
        shared.set(key, Long.toString(next));
    }

    void incr() {
        shared.incr(key);
    }
}
