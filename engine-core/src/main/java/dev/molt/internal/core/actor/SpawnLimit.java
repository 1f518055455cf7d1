package dev.molt.internal.core.actor;

import dev.molt.MoltException;

/**
 * Thrown when scripts seem to spawn without end. Unlike other exceptions, it aborts all the nested {@code onCreated}
 * calls, and not only the innermost. Otherwise an {@code onCreated} that spawns two copies of its own actor would hit
 * the limit with the first, and then recurse again with the second.
 */
final class SpawnLimit extends MoltException {
    private static final long serialVersionUID = 1;

    SpawnLimit(String message) {
        super(message);
    }
}
