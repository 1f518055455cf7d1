package dev.molt.internal.core.script;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/**
 * Says whether frames are being run again at full speed to reach a point in the history, which scripts see as {@link
 * dev.molt.World#catchingUp}. Such frames must have no effect outside the world: no sound, no output, no saved game.
 */
@NotRewound
public final class CatchUp {
    private volatile @Nullable Thread thread;
    private volatile @Nullable Thread repeating;

    /** Marks the start or the end of catching up. Call it on the game thread. */
    public void set(boolean underWay) {
        thread = underWay ? Thread.currentThread() : null;
    }

    /**
     * Marks the start or the end of a recorded frame that is played back at normal speed, with picture and sound. Call
     * it on the game thread.
     */
    public void setRepeating(boolean underWay) {
        repeating = underWay ? Thread.currentThread() : null;
    }

    /** Whether the present frame has been run before, whether it is now being caught up or played for the user. */
    public boolean isSecondRun() {
        return isUnderWay() || repeating == Thread.currentThread();
    }

    /**
     * Whether the calling thread is catching up. It is false on threads that scripts have started, as those do not go
     * back in time.
     */
    public boolean isUnderWay() {
        return thread == Thread.currentThread();
    }
}
