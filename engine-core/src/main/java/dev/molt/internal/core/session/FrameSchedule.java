package dev.molt.internal.core.session;

/** When the next fixed step is due. Small delays are made up; the time lost in a stall is not, so the game never runs a burst of frames. */
final class FrameSchedule {
    /** Sleeps overshoot by about this much on a busy machine, and by 15 ms on Windows. */
    private static final long MADE_UP_NANOS = 35_000_000;

    private long period;
    private long due;

    FrameSchedule(double tickRate, long now) {
        setTickRate(tickRate, now);
    }

    /** A new rate makes a frame due at once. The same rate changes nothing. */
    void setTickRate(double tickRate, long now) {
        long wanted = (long) (1e9 / tickRate);
        if (wanted != period) {
            period = wanted;
            due = now;
        }
    }

    /** Zero or less when a frame is due. */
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
