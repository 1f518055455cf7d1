package dev.molt.internal.core.actor;

import org.jspecify.annotations.Nullable;

/**
 * A loop that calls into many components, such as a pool's update loop. It keeps its current index in the
 * {@code CallCursor}, so that the engine can look up which component is running.
 */
public interface CallLoop {
    /** Returns the slot of the component that this loop calls at that index, or null if there is none. */
    @Nullable
    Slot slotAt(int index);
}
