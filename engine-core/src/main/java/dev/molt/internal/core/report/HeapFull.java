package dev.molt.internal.core.report;

import dev.molt.MoltException;

/**
 * Thrown to cut a frame short, or to keep it from starting, when the heap is so full that the rest is needed for
 * commands.
 */
public final class HeapFull extends MoltException {
    private static final long serialVersionUID = 1;

    HeapFull() {
        super("The heap is full, so the game cannot go on. " + MemoryReserve.REMEDY + ".");
    }
}
