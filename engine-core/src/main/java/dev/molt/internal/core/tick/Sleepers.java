package dev.molt.internal.core.tick;

import dev.molt.internal.core.rewind.Rewound;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lets the ticker skip a sleeping coroutine without touching its objects. For example, 50 ticks are added to the
 * coroutine's waiting time in advance, and its binding is then skipped 50 times. If the game is paused or an owner is
 * disabled meanwhile, {@link #wakeAll} subtracts the ticks that have not passed yet.
 */
@Rewound
final class Sleepers {
    /** A coroutine is skipped only if it will sleep for at least this many ticks. Fewer are not worth the work. */
    private static final int FEWEST_SKIPS = 3;

    /**
     * Limits how many ticks in a row a coroutine is skipped, so that the ticker soon notices if it was cancelled. The
     * limit is {@code SPREAD + index % SPREAD}, which is 64 to 127. It varies with the binding's index so that sleeping
     * coroutines are not all visited in the same frame.
     */
    private static final int SPREAD = 64;

    /** How many more ticks each binding is skipped, by its index in the ticker. */
    private byte[] skips = new byte[0];

    private double secondsPerTick;
    private boolean any;

    /** Whether {@code seconds} is the tick length that was assumed when the skipped ticks were counted in advance. */
    boolean expects(double seconds) {
        return seconds == secondsPerTick;
    }

    /**
     * Returns whether the ticker should skip the sleeping coroutine at that index in this tick. If so, it counts down
     * the number of ticks left to skip.
     */
    boolean skips(int index) {
        if (index < skips.length && skips[index] > 0) {
            skips[index]--;
            return true;
        }
        return false;
    }

    /**
     * Arranges to skip the coroutine's next ticks if it will sleep long enough, and returns whether it did so. Call it
     * after the coroutine's tick, if its owner is still running.
     */
    boolean offer(int index, CoroutineJob coroutine, double seconds) {
        double sure = coroutine.ticksSurelyAsleep(seconds);
        if (sure >= FEWEST_SKIPS) {
            if (index >= skips.length) {
                skips = Arrays.copyOf(skips, 2 * index + 1);
            }
            skips[index] = (byte) Math.min(sure, SPREAD + index % SPREAD);
            coroutine.count(skips[index], seconds);
            secondsPerTick = seconds;
            any = true;
        }
        return sure >= FEWEST_SKIPS;
    }

    /**
     * Ends all skipping, and takes back the ticks that were counted in advance. {@code jobAt} gives the job of the
     * binding at an index, or null if that has ended.
     */
    void wakeAll(IntFunction<@Nullable Job> jobAt) {
        for (int i = 0; any && i < skips.length; i++) {
            if (skips[i] > 0 && jobAt.apply(i) instanceof CoroutineJob coroutine) {
                coroutine.count(-skips[i], secondsPerTick);
            }
            skips[i] = 0;
        }
        any = false;
    }

    boolean isEmpty() {
        return !any;
    }
}
