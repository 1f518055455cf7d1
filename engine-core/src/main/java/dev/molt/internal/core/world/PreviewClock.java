package dev.molt.internal.core.world;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.function.BooleanSupplier;

/**
 * The time of the previews that components draw while the game is stopped. Only a window advances it, so screenshots
 * without one are the same in every run.
 */
@NotRewound
public final class PreviewClock {
    private BooleanSupplier stopped = () -> false;
    private boolean hasBegun;
    private long beganAt;
    private double seconds;
    private volatile boolean wasRead;

    public void follow(BooleanSupplier isGameStopped) {
        stopped = isGameStopped;
    }

    public boolean isPreviewing() {
        return stopped.getAsBoolean();
    }

    /**
     * Sets the preview time to the real time since the first call. A window calls this once for each picture, on the
     * game thread.
     */
    public void advance() {
        long now = System.nanoTime();
        if (!hasBegun) {
            hasBegun = true;
            beganAt = now;
        }
        seconds = (now - beganAt) / 1e9;
        wasRead = false;
    }

    /**
     * Returns the seconds for an animation that a component previews while the game is stopped. It also notes that the
     * current picture is animated, for {@link #isAnimating}. Returns 0 during play.
     */
    public double read() {
        wasRead = isPreviewing();
        return wasRead ? seconds : 0;
    }

    /** Whether the latest picture has a moving preview, so that the next one should follow soon. Safe on any thread. */
    public boolean isAnimating() {
        return wasRead;
    }
}
