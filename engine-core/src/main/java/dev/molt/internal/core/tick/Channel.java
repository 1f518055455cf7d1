package dev.molt.internal.core.tick;

import dev.molt.FloatConsumer;

/** A lerper's two ends, and who gets the values between them. */
public interface Channel extends FloatConsumer {
    /** Hands over the value at that fraction of the way; at 0 and 1, exactly the ends. */
    @Override
    void accept(float fraction);

    Channel copy();

    static float lerp(float from, float to, float fraction) {
        // The range comes first, as it is nearly always met and is quicker to test than equality.
        if (fraction > 0 && fraction < 1 || fraction != 0 && fraction != 1) {
            return from + (to - from) * fraction;
        }
        return fraction == 0 ? from : to;
    }
}
