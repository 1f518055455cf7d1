package dev.molt.internal.graph;

import org.jspecify.annotations.Nullable;

/** The references that the objects of one class hold, by index. */
public interface Adapter {
    int size(Object object);

    @Nullable
    Object get(Object object, int index);

    /** What the reference at that index may point to. */
    Class<?> typeAt(Object object, int index);

    /** Writes a reference atomically, unless another thread has written one since {@code expected} was read. */
    boolean replace(Object object, int index, @Nullable Object expected, @Nullable Object value);
}
