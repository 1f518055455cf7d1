package dev.molt.internal.graph;

import java.lang.reflect.Array;

/** Estimates the memory that the parts of a snapshot use, in bytes. */
final class SnapshotSize {
    /** The cost of one object apart from its copied fields. A snapshot may be all that keeps the object alive. */
    static final int OBJECT = 32;

    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE = 4;

    private SnapshotSize() {}

    /**
     * Returns the bytes that a snapshot needs for one object and its fields, not counting its {@link Contents}, such as
     * an array's items.
     */
    static long ofRow(ClassFormat format) {
        return OBJECT + (long) REFERENCE * format.references.length + (long) Long.BYTES * format.primitives.length;
    }

    /** Returns the size of an array of references with that length. */
    static long ofReferences(int length) {
        return ARRAY_HEADER + (long) REFERENCE * length;
    }

    static long ofArray(Object array) {
        if (array instanceof Object[] references) {
            return ofReferences(references.length);
        }
        int item = array instanceof long[] || array instanceof double[]
                ? Long.BYTES
                : array instanceof byte[] || array instanceof boolean[] ? Byte.BYTES : Integer.BYTES;
        return ARRAY_HEADER + (long) item * Array.getLength(array);
    }
}
