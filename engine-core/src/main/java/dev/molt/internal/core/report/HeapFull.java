package dev.molt.internal.core.report;

import dev.molt.MoltException;

/** Ends or refuses a frame, as the memory that is left is needed for commands. */
public final class HeapFull extends MoltException {
    private static final long serialVersionUID = 1;

    HeapFull() {
        super("The heap is full, so the game cannot go on. " + MemoryReserve.REMEDY + ".");
    }
}
