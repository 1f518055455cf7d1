package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Maps each old object that the walk has met to its replacement. Live components are looked up by their index in the
 * pool, because an identity hash map would cost more than copying the component.
 */
final class Replacements {
    /**
     * The components of one swapped script, in three arrays that are indexed like its pool.
     *
     * @param olds the old components
     * @param made the new instances that were allocated for them
     * @param replacements the replacement of each old component that the swap has visited so far
     */
    record PoolTable(
            @Nullable Object[] olds,
            @Nullable Object[] made,
            @Nullable Object[] replacements) {}

    /** Marks an object that has no replacement. Null cannot, as it means that the walk has not met the object. */
    static final Object GONE = new Object();

    private final Map<Class<?>, PoolTable> rows = new IdentityHashMap<>();
    private final Map<Object, Object> replacements = new IdentityHashMap<>();

    void noteMade(Class<?> type, @Nullable Object[] olds, @Nullable Object[] made) {
        rows.put(type, new PoolTable(olds, made, new Object[olds.length]));
    }

    PoolTable row(Class<?> type) {
        return requireNonNull(rows.get(type));
    }

    @Nullable
    Object madeFor(Object old) {
        PoolTable row = rowOf(old);
        return row == null ? null : row.made[placeOf(old)];
    }

    @Nullable
    Object get(Object old) {
        PoolTable row = rowOf(old);
        return row != null ? row.replacements[placeOf(old)] : replacements.get(old);
    }

    /**
     * Returns the new object that replaces {@code old}. Returns null if {@code old} stays as it is, has no replacement,
     * or has not been reached by the walk.
     */
    @Nullable
    Object otherFor(Object old) {
        Object replacement = get(old);
        return replacement == old || replacement == GONE ? null : replacement;
    }

    void put(Object old, Object replacement) {
        PoolTable row = rowOf(old);
        if (row != null) {
            row.replacements[placeOf(old)] = replacement;
        } else {
            replacements.put(old, replacement);
        }
    }

    /** Returns a map from each replacement object back to the old object that it replaces. */
    Map<Object, Object> inverse() {
        Map<Object, Object> olds = new IdentityHashMap<>();
        replacements.forEach((old, replacement) -> {
            if (replacement != old) {
                olds.put(replacement, old);
            }
        });
        for (PoolTable row : rows.values()) {
            IntStream.range(0, row.olds.length).forEach(i -> olds.put(row.replacements[i], row.olds[i]));
        }
        olds.remove(null);
        return olds;
    }

    /** The component's index in its {@link PoolTable}, or -1 if it was never attached. */
    private static int placeOf(Object component) {
        Slot slot = Slot.of((Component) component);
        return slot == null ? -1 : slot.index();
    }

    /** The table that holds the object, or null unless it is a live component of a swapped class. */
    private @Nullable PoolTable rowOf(Object old) {
        PoolTable row = old instanceof Component ? rows.get(old.getClass()) : null;
        int place = row == null ? -1 : placeOf(old);
        return row != null && place >= 0 && place < row.olds.length && row.olds[place] == old ? row : null;
    }
}
