package dev.molt.internal.core.actor;

import dev.molt.MoltException;

/** Ends spawning that would never end. It unwinds every nested {@code onCreated}, or a branching one would go on. */
final class SpawnLimit extends MoltException {
    private static final long serialVersionUID = 1;

    SpawnLimit(String message) {
        super(message);
    }
}
