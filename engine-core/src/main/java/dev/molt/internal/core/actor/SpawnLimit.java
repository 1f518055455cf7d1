package dev.molt.internal.core.actor;

import dev.molt.MoltException;

/**
 * Thrown when scripts seem to spawn without end. It is passed up through all nested {@code onCreated} calls, because a
 * script that spawns two of itself would otherwise just go on with the second.
 */
final class SpawnLimit extends MoltException {
    private static final long serialVersionUID = 1;

    SpawnLimit(String message) {
        super(message);
    }
}
