package dev.molt.internal.core.tick;

import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/** A motion or a sequence, with its delay, its repeats and what follows its end. Leftover time always carries on. */
@Rewound
public abstract class TweenStep extends Job {
    public static final int ENDLESS = -1;

    /** What {@link #advance} answers while there is more to do. A leftover may itself be slightly below zero. */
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

    /** The length of one play. */
    abstract double playLength();

    /** Advances the current play; returns the leftover time if that ends it, ready for the next. */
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

    /** Returns the leftover time if this ends it, or {@link #UNFINISHED}. */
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
            // First, so that the action runs once even if it throws and its owner is resumed.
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
