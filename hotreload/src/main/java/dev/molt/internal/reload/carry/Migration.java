package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import org.jspecify.annotations.Nullable;

/** What one swap does with the objects of one class. {@link MigrationChooser} chooses it. */
interface Migration {
    /** For a class whose objects stay as they are, and lead to nothing that is replaced. */
    Migration NONE = new Migration() {};

    /** Whether {@link #replacementFor} may return anything but the old object. */
    default boolean replaces() {
        return false;
    }

    /**
     * Returns the object that references to {@code old} should point at after the swap: {@code old} itself, a new
     * object, or null if it has no replacement. It is called once for each object, and must not change any old object.
     */
    default @Nullable Object replacementFor(Object old) {
        return old;
    }

    /**
     * Returns the accessor for the references in the objects that this migration handles. The swap follows those
     * references to find further objects. Returns null if none should be followed.
     */
    default @Nullable Adapter adapter() {
        return null;
    }

    /**
     * Fills the new object, or updates the references in the one that stays. By now, every object's replacement is
     * known.
     */
    default void write(Object old, Object replacement) {}
}
