package dev.molt.internal.core.script;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/** Says whether frames are being run only to get somewhere in the history. They must leave no trace outside the world. */
@NotRewound
public final class CatchUp {
    private volatile @Nullable Thread thread;
    private volatile @Nullable Thread repeating;

    /** Call it on the game thread. */
    public void set(boolean underWay) {
        thread = underWay ? Thread.currentThread() : null;
    }

    /** Says that a recorded frame is being played for somebody to watch. Call it on the game thread. */
    public void setRepeating(boolean underWay) {
        repeating = underWay ? Thread.currentThread() : null;
    }

    /** Whether the present frame has been run before, be it in silence now or not. */
    public boolean isSecondRun() {
        return isUnderWay() || repeating == Thread.currentThread();
    }

    /** False on the game's other threads, which do not go back in time. */
    public boolean isUnderWay() {
        return thread == Thread.currentThread();
    }
}
