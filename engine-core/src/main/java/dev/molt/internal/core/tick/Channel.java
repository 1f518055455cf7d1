package dev.molt.internal.core.tick;

import dev.molt.FloatConsumer;

/** Interpolates between a lerper's start and end values, and passes each result to the script's callback. */
public interface Channel extends FloatConsumer {
    /**
     * Calls the script's callback with the value that lies {@code fraction} of the way from start to end. A fraction of
     * 0 or 1 gives exactly the start or end value, without rounding.
     */
    @Override
    void accept(float fraction);

    Channel copy();

    static float lerp(float from, float to, float fraction) {
        // This means "fraction is neither 0 nor 1". The range test comes first only for speed: it nearly always holds,
        // and is quicker than the tests for equality.
        if (fraction > 0 && fraction < 1 || fraction != 0 && fraction != 1) {
            return from + (to - from) * fraction;
        }
        return fraction == 0 ? from : to;
    }
}
