package dev.molt.internal.graph;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * For each object of an {@link ObjectTable}, the ids of the objects that it refers to. An entry is valid until one of
 * the object's references changes. An invalid entry is kept, because most of its ids are still right, and checking an
 * id is faster than looking it up.
 */
final class LinkCache {
    private static final int[] NONE = {};

    private final BitSet valid = new BitSet();
    private int[] @Nullable [] targets = new int[0][];

    boolean isValid(int id) {
        return valid.get(id);
    }

    int[] targetsOf(int id) {
        int[] known = id < targets.length ? targets[id] : null;
        return known == null ? NONE : known;
    }

    void put(int id, int[] ids, boolean isValid) {
        if (id >= targets.length) {
            targets = Arrays.copyOf(targets, 2 * id + 1);
        }
        targets[id] = ids;
        if (isValid) {
            valid.set(id);
        }
    }

    void invalidate(int id) {
        valid.clear(id);
    }

    void remove(int id) {
        put(id, NONE, false);
        invalidate(id);
    }
}
