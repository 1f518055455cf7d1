package dev.molt.internal.reload;

import java.util.Locale;

/** The steps of one save, as {@code stats} names them. */
public enum ReloadStep {
    /** Reading the changed files, and waiting until no more file events arrive. */
    READ,
    COMPILE,
    /** Choosing what goes live, and whether by patch or by swap. */
    PLAN,
    /** Defining and verifying new classes. */
    LOAD,
    /** Waiting for the frame to end. */
    WAIT,
    /** A commit that replaces no class. It holds up the game. */
    PATCH,
    /** A commit that carries state to new classes, and retires the old ones. It holds up the game. */
    SWAP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
