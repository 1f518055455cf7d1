package dev.molt.internal.core.tick;

import dev.molt.MoltException;
import dev.molt.internal.core.rewind.Rewound;

/**
 * Counts frames and seconds of game time. Adding up each frame's float {@code dt} would accumulate rounding errors, so
 * the time is computed as a number of frames times their length, as a double.
 */
@Rewound
public final class Clock {
    /**
     * The time scale is limited because a repeating timer fires once for each period that passes. At scale 100, one
     * frame makes 100 times as many calls.
     */
    private static final int MAX_TIME_SCALE = 100;

    private long frame;
    private double timeScale = 1;
    private double frameSeconds;
    private double timeAtChange;
    private long ticksSinceChange;

    /**
     * Begins a frame, and returns the scaled {@code dt} that scripts get. A float cannot hold 1/60 exactly, so the
     * clock counts {@code 1 / 60f} as exactly a sixtieth of a second, and does the same for other whole frame rates.
     */
    public float beginFrame(float unscaledDt) {
        double nearestRate = 1 / Math.rint(1.0 / unscaledDt);
        double seconds = timeScale * ((float) nearestRate == unscaledDt ? nearestRate : unscaledDt);
        if (seconds != frameSeconds) {
            timeAtChange = time();
            ticksSinceChange = 0;
            frameSeconds = seconds;
        }
        return (float) seconds;
    }

    /** The current frame's {@code dt}, without the rounding to a float. */
    public double frameSeconds() {
        return frameSeconds;
    }

    public void endFrame(boolean paused) {
        frame++;
        if (!paused) {
            ticksSinceChange++;
        }
    }

    /**
     * Sets the frame count and the time to zero. The time scale stays, as an {@code onCreated} may have set it before
     * play begins.
     */
    public void reset() {
        frame = 0;
        timeAtChange = 0;
        ticksSinceChange = 0;
    }

    public long frame() {
        return frame;
    }

    public double time() {
        return timeAtChange + ticksSinceChange * frameSeconds;
    }

    public double timeScale() {
        return timeScale;
    }

    public void setTimeScale(double factor) {
        if (!(factor >= 0 && factor <= MAX_TIME_SCALE)) {
            throw new MoltException(
                    "A time scale of " + factor + " is not possible. Give a number from 0 to " + MAX_TIME_SCALE + ".");
        }
        timeScale = factor;
    }
}
