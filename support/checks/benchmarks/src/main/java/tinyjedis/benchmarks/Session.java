package tinyjedis.benchmarks;

/** An open client. Each method makes its requests and says whether the replies were right. */
abstract class Session {
    final Runnable close;

    Session(Runnable close) {
        this.close = close;
    }

    boolean get(Entry entry) {
        throw new UnsupportedOperationException();
    }

    boolean set(Entry entry) {
        throw new UnsupportedOperationException();
    }

    boolean getMany(Entry entry) {
        throw new UnsupportedOperationException();
    }
}
