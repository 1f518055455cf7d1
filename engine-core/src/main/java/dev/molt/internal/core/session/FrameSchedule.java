package dev.molt.internal.core.session;

/**
 * Decides when the next fixed-step frame is due. After a small delay, the next frames come sooner to catch up. After a
 * long stall they do not, so the game never runs a burst of frames.
 */
final class FrameSchedule {
    /**
     * The longest delay that is caught up. A sleep can overshoot by about this much on a busy machine, and by 15 ms on
     * Windows.
     */
    private static final long MADE_UP_NANOS = 35_000_000;

    private long period;
    private long due;

    FrameSchedule(double tickRate, long now) {
        setTickRate(tickRate, now);
    }

    /** Sets the frames per second. If the rate differs from the present one, the next frame is due at once. */
    void setTickRate(double tickRate, long now) {
        long wanted = (long) (1e9 / tickRate);
        if (wanted != period) {
            period = wanted;
            due = now;
        }
    }

    /** Returns the time until the next frame, which is zero or less if that frame is due. */
    long nanosUntilDue(long now) {
        return due - now;
    }

    /** Notes that the frame that was due begins now. */
    void begin(long now) {
        due = (now - due > MADE_UP_NANOS ? now : due) + period;
    }

    void restart(long now) {
        due = now;
    }
}
