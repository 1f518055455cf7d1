package dev.molt.internal.core.actor;

import org.jspecify.annotations.Nullable;

/** A loop that calls components in order of their index, and keeps the current index in the {@code CallCursor}. */
public interface CallLoop {
    /** Returns the slot whose code runs at that index, or null if there is none. */
    @Nullable
    Slot slotAt(int index);
}
