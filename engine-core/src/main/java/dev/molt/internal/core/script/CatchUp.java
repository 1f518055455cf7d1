package dev.molt.internal.core.script;

import org.jspecify.annotations.Nullable;

/** Says whether frames are being run only to get somewhere in the history. They must leave no trace outside the world. */
public final class CatchUp {
    private volatile @Nullable Thread thread;

    /** Call it on the game thread. */
    public void set(boolean underWay) {
        thread = underWay ? Thread.currentThread() : null;
    }

    /** False on the game's other threads, which do not go back in time. */
    public boolean isUnderWay() {
        return thread == Thread.currentThread();
    }
}
