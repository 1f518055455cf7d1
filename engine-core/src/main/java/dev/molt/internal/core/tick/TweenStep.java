package dev.molt.internal.core.tick;

import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Motion} or a {@link Sequence}, with its delay, repeats and completion callback. If it ends in the middle of
 * a frame, the next step gets the rest of that frame's time.
 */
@Rewound
public abstract class TweenStep extends Job {
    public static final int ENDLESS = -1;

    /**
     * What {@link #advance} returns while the step is still running. It is not just any negative number, because
     * rounding can make the leftover time of a finished step slightly negative.
     */
    static final double UNFINISHED = Double.NEGATIVE_INFINITY;

    private double delay;
    private int plays;
    private @Nullable Runnable onComplete;
    private double waited;
    private long played;
    private boolean finished;

    public final void setDelay(double seconds) {
        delay = seconds;
    }

    public final void setPlays(int times) {
        plays = times;
    }

    public final void setOnComplete(Runnable action) {
        onComplete = action;
    }

    /** A copy of this step that is ready to run, and shares no mutable state with it. */
    public final TweenStep copy() {
        if (plays == ENDLESS) {
            Durations.checkPeriod(playLength());
        }
        TweenStep copy = copyContent();
        copy.delay = delay;
        copy.plays = plays == 0 ? defaultPlays() : plays;
        copy.onComplete = onComplete;
        return copy;
    }

    @Override
    public final boolean tick(double seconds, float dt, TickHandle handle) {
        return advance(seconds, handle) != UNFINISHED;
    }

    abstract TweenStep copyContent();

    /** The duration of one repetition, in seconds. */
    abstract double playLength();

    /**
     * Advances the current repetition. If that finishes it, this resets it for the next one, and returns the unused
     * seconds.
     */
    abstract double advancePlay(double seconds, TickHandle handle);

    final long played() {
        return played;
    }

    int defaultPlays() {
        return 1;
    }

    final boolean isBare() {
        return delay == 0 && plays == 0 && onComplete == null;
    }

    final double length() {
        return delay
                + (plays == ENDLESS ? Double.POSITIVE_INFINITY : (plays == 0 ? defaultPlays() : plays) * playLength());
    }

    /**
     * Advances the step by {@code seconds}. Returns the unused seconds if the step ends, and otherwise
     * {@link #UNFINISHED}.
     */
    final double advance(double seconds, TickHandle handle) {
        double left = seconds;
        if (waited < delay) {
            waited += left;
            if (waited < delay - Durations.TOLERANCE) {
                return UNFINISHED;
            }
            left = waited - delay;
            waited = delay;
        }
        while (played != plays) {
            left = advancePlay(left, handle);
            if (left == UNFINISHED || !handle.active()) {
                return UNFINISHED;
            }
            played++;
        }
        if (!finished) {
            // Set the flag before the callback, so that one which throws does not run again when its component is
            // resumed.
            finished = true;
            if (onComplete != null) {
                onComplete.run();
            }
        }
        return left;
    }

    final void rewind() {
        waited = 0;
        played = 0;
        finished = false;
    }
}
