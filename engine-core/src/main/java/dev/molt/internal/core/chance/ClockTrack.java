package dev.molt.internal.core.chance;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One clock's readings in a play. A {@link Step} that is run again gets the readings of its first run. If edited code
 * reads more than was recorded, the clock runs on from the recorded time, and those readings are recorded too.
 */
final class ClockTrack {
    private final ClockSource source;
    private final int tickRate;
    private final NavigableMap<Step.Key, ClockReadings> steps = new TreeMap<>();

    /** What is added to the real clock to give the game's time as it is now. After a jump back, it is negative. */
    private long offset;

    /** The offset for new frames. It is zero, unless the recording has got ahead of the real clock. */
    private long lead;

    /**
     * The latest step that needed a reading which was not recorded. {@link #offset} is chosen once for each such step.
     */
    private @Nullable Step extended;

    ClockTrack(ClockSource source, int tickRate) {
        this.source = source;
        this.tickRate = tickRate;
    }

    /** The time for code that is never run again, such as {@code draw}. */
    long readUnrecorded() {
        return source.now() + offset;
    }

    /**
     * Returns the step's next recorded reading, or else takes and records a new one. {@code isPast} is true if the
     * step's frame has been played before.
     */
    long read(Step step, boolean isPast) {
        long index = step.countReading(source);
        long real = source.now();
        ClockReadings readings = steps.get(step.key);
        if (readings != null && index < readings.count()) {
            offset = readings.at(index) - real;
            return readings.at(index);
        }
        if (step != extended && step.frame() != Step.NO_FRAME) {
            extended = step;
            offset = isPast ? estimate(step.key, real) - real : leadAt(real);
        }
        if (readings == null) {
            readings = new ClockReadings(source);
            steps.put(step.key, readings);
        }
        readings.add(real + offset);
        return readings.last();
    }

    /** Keeps the readings of the first {@code frames} frames and of the commands after them, and discards the rest. */
    void truncate(long frames) {
        steps.tailMap(Step.ofFrame(frames).key, true).clear();
    }

    void forgetBefore(long frame) {
        steps.headMap(new Step.Key(frame, Long.MIN_VALUE)).clear();
    }

    void copyTo(ClockTrack copy) {
        steps.forEach((key, readings) -> copy.steps.put(key, readings.copy()));
    }

    boolean isEmpty() {
        return steps.isEmpty();
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(steps.size());
        long frame = 0;
        long value = 0;
        for (Map.Entry<Step.Key, ClockReadings> step : steps.entrySet()) {
            out.writeLong(step.getKey().frame() - frame);
            out.writeLong(step.getKey().label());
            step.getValue().write(out, value);
            frame = step.getKey().frame();
            value = step.getValue().last();
        }
    }

    void read(DataInput in) throws IOException {
        long frame = 0;
        long value = 0;
        for (int left = in.readInt(); left > 0; left--) {
            frame += in.readLong();
            Step.Key key = new Step.Key(frame, in.readLong());
            ClockReadings readings = ClockReadings.read(in, source, value);
            steps.put(key, readings);
            value = readings.last();
        }
    }

    /**
     * Returns the offset to add to the real clock in a new frame. It is raised if need be, so that the time is never
     * earlier than the last recorded reading.
     */
    private long leadAt(long real) {
        if (!steps.isEmpty()) {
            lead = Math.max(lead, steps.lastEntry().getValue().last() - real);
        }
        return lead;
    }

    /** What the clock would have shown in a past step, going by the readings before and after it. */
    private long estimate(Step.Key key, long real) {
        Map.Entry<Step.Key, ClockReadings> before = steps.floorEntry(key);
        Map.Entry<Step.Key, ClockReadings> after = steps.higherEntry(key);
        long latest = after == null ? Long.MAX_VALUE : after.getValue().at(0);
        if (before == null) {
            return after == null ? real + lead : latest;
        }
        long frames = key.frame() - before.getKey().frame();
        long passed = before.getKey().frame() == Step.NO_FRAME ? 0 : frames * 1000 * source.unitsPerMilli / tickRate;
        return Math.min(latest, before.getValue().last() + passed);
    }
}
