package tinyjedis.bonus;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Requests joined for one write. A side matter. */
@SuppressWarnings("ArrayRecordComponent")
record Batch<T>(List<T> members, byte[] bytes) {
    /** Bounds the copy, and what is written before anyone reads: a proxy with no room for replies stops reading. */
    private static final int MAX_BYTES = 64 * 1024;

    /** Takes from the front for as long as they fit, and leaves {@code waiting} as it is. A large one goes alone. */
    static <T> Batch<T> from(Iterable<T> waiting, Function<T, byte[]> request) {
        List<T> members = new ArrayList<>();
        int size = 0;
        for (T next : waiting) {
            int length = request.apply(next).length;
            if (!members.isEmpty() && length > MAX_BYTES - size) {
                break;
            }
            members.add(next);
            size += length;
        }
        if (members.size() == 1) {
            return new Batch<>(members, request.apply(members.get(0)));
        }
        ByteBuffer joined = ByteBuffer.allocate(size);
        members.forEach(member -> joined.put(request.apply(member)));
        return new Batch<>(members, joined.array());
    }
}
