package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** What an object holds besides its fields, and how a snapshot copies that and writes it back. */
enum Contents {
    NONE,
    ARRAY,
    /**
     * A collection that another thread may be using. Writing its fields could corrupt it, so it is read and written
     * through its own methods.
     */
    SHARED_COLLECTION,
    SHARED_MAP,
    /** The bytes of a buffer outside the heap. */
    DIRECT_BUFFER,
    /** The value that a thread-local has for the calling thread. */
    THREAD_LOCAL,
    /**
     * The object that a soft reference holds, such as a cached chunk of a level. The reference itself is never
     * restored, but a snapshot must follow it to copy that object.
     */
    SOFT_REFERENT,
    /** The state of a future, a latch or the like; see {@link Synchronizers}. */
    SYNCHRONIZER;

    static Contents of(Class<?> type) {
        Class<?> base = type;
        while (!Layout.isJdk(base)) {
            base = requireNonNull(base.getSuperclass());
        }
        // A weak map counts as shared: the garbage collector removes its entries at any time, as another thread would.
        boolean shared = base.getPackageName().equals("java.util.concurrent") && base.getEnclosingClass() == null
                || base == WeakHashMap.class;
        if (type.isArray()) {
            return ARRAY;
        } else if (type == DirectBuffers.TYPE) {
            return DIRECT_BUFFER;
        } else if (ThreadLocal.class.isAssignableFrom(type)) {
            return THREAD_LOCAL;
        } else if (base == SoftReference.class) {
            return SOFT_REFERENT;
        } else if (Synchronizers.includes(type)) {
            return SYNCHRONIZER;
        }
        return !shared
                ? NONE
                : Map.class.isAssignableFrom(base)
                        ? SHARED_MAP
                        : Collection.class.isAssignableFrom(base) ? SHARED_COLLECTION : NONE;
    }

    /**
     * Copies the object's contents into a new array. For a map, the array holds key, value, key, value and so on, and
     * last its {@link TableSize}.
     */
    Object copy(Object object) {
        if (this == ARRAY) {
            int length = Array.getLength(object);
            Object copy = Array.newInstance(object.getClass().getComponentType(), length);
            System.arraycopy(object, 0, copy, 0, length);
            return copy;
        } else if (this == DIRECT_BUFFER) {
            return DirectBuffers.copy((ByteBuffer) object);
        } else if (this == THREAD_LOCAL) {
            return ThreadLocals.copy((ThreadLocal<?>) object);
        } else if (this == SYNCHRONIZER) {
            return Synchronizers.copy(object);
        } else if (this == SOFT_REFERENT) {
            return new @Nullable Object[] {((SoftReference<?>) object).get()};
        } else if (object instanceof Map<?, ?> map) {
            List<@Nullable Object> pairs = new ArrayList<>();
            map.forEach((key, value) -> Collections.addAll(pairs, key, value));
            pairs.add(TableSize.of(map));
            return pairs.toArray();
        }
        return ((Collection<?>) object).toArray();
    }

    /**
     * Returns what {@link #copy} would, except that an array is returned itself. The caller must not modify the result.
     */
    Object view(Object object) {
        return this == ARRAY ? object : copy(object);
    }

    boolean isUnchanged(Object object, Object copy) {
        return haveSameItems(view(object), copy);
    }

    /** Whether two arrays hold equal primitives, or the very same objects. */
    static boolean haveSameItems(Object array, Object other) {
        if (array == other || !(array instanceof Object[] items && other instanceof Object[] others)) {
            return Objects.deepEquals(array, other);
        }
        if (items.length != others.length) {
            return false;
        }
        for (int i = 0; i < items.length; i++) {
            if (items[i] != others[i]) {
                return false;
            }
        }
        return true;
    }

    void restore(Object object, Object copy, Snapshot.Rules rules) {
        if (this == ARRAY) {
            System.arraycopy(copy, 0, object, 0, Array.getLength(copy));
            return;
        } else if (this == DIRECT_BUFFER) {
            DirectBuffers.restore((ByteBuffer) object, (byte[]) copy);
            return;
        }
        if (this == SOFT_REFERENT || isUnchanged(object, copy)) {
            return;
        } else if (this == SYNCHRONIZER) {
            Synchronizers.restore(object, copy, rules.isAdvancedByOtherThreads(object));
            return;
        }
        Object[] wanted = (Object[]) copy;
        if (this == THREAD_LOCAL) {
            ThreadLocals.restore((ThreadLocal<?>) object, wanted);
        } else if (this == SHARED_MAP) {
            refill(Containers.asMap(object), wanted);
        } else {
            Containers.asCollection(object).clear();
            Containers.asCollection(object).addAll(Arrays.asList(wanted));
        }
    }

    private static void refill(Map<@Nullable Object, @Nullable Object> map, Object[] copy) {
        map.clear();
        TableSize.set(map, (Integer) copy[copy.length - 1]);
        int entries = copy.length / 2;
        for (int i = 0; i < entries; i++) {
            // A weak map puts each new entry first in its bucket, so it is filled backwards to get the same order.
            int entry = map instanceof WeakHashMap ? entries - 1 - i : i;
            map.put(copy[2 * entry], copy[2 * entry + 1]);
        }
    }
}
