package dev.molt.internal.core.report;

import dev.molt.MoltException;

/**
 * Thrown to abort a frame, or to keep it from starting, when the heap is nearly full. The remaining memory is needed to
 * answer the user's commands, such as {@code stop}.
 */
public final class HeapFull extends MoltException {
    private static final long serialVersionUID = 1;

    HeapFull() {
        super("The heap is full, so the game cannot go on. " + MemoryReserve.REMEDY + ".");
    }
}
