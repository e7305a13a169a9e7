package tinyjedis;

/** Redis's own default limits, for one string and for one request. */
final class Limits {
    static final int MAX_BULK_BYTES = 512 * 1024 * 1024;
    private static final int MAX_REQUEST_BYTES = 1024 * 1024 * 1024;

    private Limits() {}

    /** A request that is too large is refused before anything is copied. */
    static int checkedSize(long size) {
        if (size > MAX_REQUEST_BYTES) {
            throw new IllegalArgumentException("a request of " + size + " bytes is over the limit of 1 GiB");
        }
        return (int) size;
    }

    static int checkedLength(int length) {
        if (length > MAX_BULK_BYTES) {
            throw new IllegalArgumentException("a value of " + length + " bytes is over the limit of 512 MiB");
        }
        return length;
    }
}
