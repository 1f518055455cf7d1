package dev.molt.internal.core.chance;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * The times that one clock returned during one {@link Step}, such as a frame or a command. A script's loop may read the
 * clock millions of times, so after the first few readings a value is stored only once the clock has advanced by a
 * millisecond. Each reading in between is the last stored value, plus {@link ClockSource#leastAdvance} for every
 * reading since.
 */
final class ClockReadings {
    private static final int EXACT_READINGS = 4;

    private final ClockSource source;

    /**
     * The stored clock readings, as two numbers each: the reading's index (0 for the first call of the clock, and so
     * on), and the time that it returned. Readings whose index is missing are computed by {@link #at}.
     */
    private long[] stored = new long[2];

    private int length;
    private long count;

    ClockReadings(ClockSource source) {
        this.source = source;
    }

    long count() {
        return count;
    }

    long last() {
        return at(count - 1);
    }

    long at(long index) {
        int low = 0;
        int high = length / 2 - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (stored[2 * middle] <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return stored[2 * low + 1] + (index - stored[2 * low]) * source.leastAdvance;
    }

    void add(long value) {
        if (count == 0 || value - at(count) >= (count < EXACT_READINGS ? 1 : source.unitsPerMilli)) {
            store(count, value);
        }
        count++;
    }

    ClockReadings copy() {
        ClockReadings copy = new ClockReadings(source);
        copy.stored = stored.clone();
        copy.length = length;
        copy.count = count;
        return copy;
    }

    /**
     * Writes the stored clock readings. Each time is written as its difference from the one before, which compresses
     * well, and the first as its difference from {@code base}.
     */
    void write(DataOutput out, long base) throws IOException {
        out.writeLong(count);
        out.writeInt(length / 2);
        for (int i = 0; i < length; i += 2) {
            out.writeLong(stored[i]);
            out.writeLong(stored[i + 1] - (i == 0 ? base : stored[i - 1]));
        }
    }

    static ClockReadings read(DataInput in, ClockSource source, long base) throws IOException {
        ClockReadings readings = new ClockReadings(source);
        readings.count = in.readLong();
        long value = base;
        for (int left = in.readInt(); left > 0; left--) {
            long index = in.readLong();
            value += in.readLong();
            readings.store(index, value);
        }
        return readings;
    }

    private void store(long index, long value) {
        if (length == stored.length) {
            stored = Arrays.copyOf(stored, 2 * length);
        }
        stored[length++] = index;
        stored[length++] = value;
    }
}
