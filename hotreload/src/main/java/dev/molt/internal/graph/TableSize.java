package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.lang.reflect.Array;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads and sets how many buckets a {@code ConcurrentHashMap} or a {@code WeakHashMap} has. That number decides the
 * order of the entries, and never shrinks by itself. So a map that is only emptied and filled again after a jump in
 * time would keep the order of its larger future.
 */
final class TableSize {
    private static final OpenField CONCURRENT_TABLE = OpenField.of(ConcurrentHashMap.class, "table");

    /**
     * Holds the number of entries at which the table grows. Before there is a table, it holds the size to give that, or
     * zero for the default. It is negative while a thread is making a table.
     */
    private static final OpenField SIZE_CONTROL = OpenField.of(ConcurrentHashMap.class, "sizeCtl");

    private static final OpenField WEAK_TABLE = OpenField.of(WeakHashMap.class, "table");
    private static final OpenField THRESHOLD = OpenField.of(WeakHashMap.class, "threshold");
    private static final OpenField LOAD_FACTOR = OpenField.of(WeakHashMap.class, "loadFactor");

    private TableSize() {}

    /**
     * Returns the number of bits in the table's length, which is a power of two. For a map that has no table yet, it is
     * that of the planned length, negated. For other kinds of maps it is zero. Java caches the boxes of such small
     * numbers, so a snapshot can compare them by identity, like any other item.
     */
    static Integer of(Object map) {
        if (map instanceof WeakHashMap) {
            return bitsIn(Array.getLength(requireNonNull(WEAK_TABLE.get(map))));
        } else if (!(map instanceof ConcurrentHashMap)) {
            return 0;
        }
        Object table = CONCURRENT_TABLE.get(map);
        return table != null ? bitsIn(Array.getLength(table)) : -bitsIn(Math.max(0, (int) SIZE_CONTROL.bits(map)));
    }

    /** Gives a map that has just been cleared the table size that {@link #of} has returned for it earlier. */
    static void set(Object map, int size) {
        if (of(map) == size) {
            return;
        }
        int length = size == 0 ? 0 : 1 << (Math.abs(size) - 1);
        if (map instanceof WeakHashMap) {
            WEAK_TABLE.set(map, Array.newInstance(WEAK_TABLE.type().getComponentType(), length));
            THRESHOLD.setBits(map, (int) (length * Float.intBitsToFloat((int) LOAD_FACTOR.bits(map))));
        } else if ((int) SIZE_CONTROL.bits(map) >= 0) {
            Class<?> bucket = CONCURRENT_TABLE.type().getComponentType();
            SIZE_CONTROL.setBits(map, size > 0 ? length - length / 4 : length);
            CONCURRENT_TABLE.set(map, size > 0 ? Array.newInstance(bucket, length) : null);
        }
    }

    private static int bitsIn(int length) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(length);
    }
}
