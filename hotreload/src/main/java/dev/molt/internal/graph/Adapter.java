package dev.molt.internal.graph;

import org.jspecify.annotations.Nullable;

/** Reads and writes the references in the objects of one class by index, whether they are fields or array elements. */
public interface Adapter {
    int size(Object object);

    @Nullable
    Object get(Object object, int index);

    /** The declared type of the field or array element at that index. */
    Class<?> typeAt(Object object, int index);

    /** Writes a reference atomically, unless another thread has written one since {@code expected} was read. */
    boolean replace(Object object, int index, @Nullable Object expected, @Nullable Object value);
}
