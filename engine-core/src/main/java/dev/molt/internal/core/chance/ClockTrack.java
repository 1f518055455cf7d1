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

    /**
     * The time that scripts see now, minus the real clock's time. It is negative after a jump back, as scripts then get
     * the earlier times that were recorded.
     */
    private long offset;

    /**
     * What is added to the real clock in frames that are played for the first time. It is zero, unless a recorded
     * reading is later than the real clock. It then keeps the scripts' time from running backwards.
     */
    private long lead;

    /**
     * The latest {@link Step}, such as a frame, that read the clock more often than was recorded for it. It is kept so
     * that {@link #offset} is computed only at a step's first new reading, and stays fixed for the rest of the step.
     */
    private @Nullable Step extended;

    ClockTrack(ClockSource source, int tickRate) {
        this.source = source;
        this.tickRate = tickRate;
    }

    /**
     * Returns the time that scripts see now, without recording it. It is for code that replays and jumps need not
     * reproduce, such as {@code draw}.
     */
    long readUnrecorded() {
        return source.now() + offset;
    }

    /**
     * Returns the time for a script that reads this clock during a {@link Step}, such as a frame. That is the step's
     * next recorded reading if there is one, and otherwise a new reading, which is then recorded. {@code isPast} is
     * true if the step's frame has been played before.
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

    /**
     * Estimates what the clock showed during an already played {@link Step}, for a reading that was not recorded then.
     * The result is the previous recorded reading plus the duration of the frames since, but no later than the next
     * recorded reading.
     */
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
