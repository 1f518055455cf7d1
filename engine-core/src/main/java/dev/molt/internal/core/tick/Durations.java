package dev.molt.internal.core.tick;

import dev.molt.MoltException;

/** Validates the durations, in seconds, that scripts give to timers and lerpers. */
public final class Durations {
    /**
     * Times that differ by less than this count as equal. It covers rounding errors, as in sixty frames of 1/60 s or in
     * {@code 0.1f}.
     */
    static final double TOLERANCE = 1e-6;

    private static final double SHORTEST_PERIOD = 10 * TOLERANCE;

    private Durations() {}

    public static double check(double seconds) {
        if (!(seconds >= 0)) {
            throw new MoltException(
                    "A duration of " + seconds + " is not possible. Give a number of seconds, zero or more.");
        }
        return seconds;
    }

    static double checkPeriod(double seconds) {
        if (check(seconds) < SHORTEST_PERIOD) {
            throw new MoltException(
                    "An endless repeat that takes no time would never let the frame end. Give it a duration, or use ticker().bind().");
        }
        return seconds;
    }
}
