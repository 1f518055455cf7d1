package dev.molt.internal.core.world;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;

/** How long the latest frames or pictures took. */
@NotRewound
public final class FrameTimes {
    private final long[] nanos;
    private long count;

    FrameTimes(int capacity) {
        nanos = new long[capacity];
    }

    void add(long frameNanos) {
        nanos[(int) (count++ % nanos.length)] = frameNanos;
    }

    void clear() {
        count = 0;
    }

    public int size() {
        return (int) Math.min(count, nanos.length);
    }

    /**
     * Returns that percentile of the frame times in nanoseconds, by the nearest-rank method. It is zero before the
     * first frame.
     */
    public long percentile(int percent) {
        long[] sorted = Arrays.copyOf(nanos, size());
        Arrays.sort(sorted);
        return sorted.length == 0 ? 0 : sorted[(sorted.length * percent + 99) / 100 - 1];
    }
}
