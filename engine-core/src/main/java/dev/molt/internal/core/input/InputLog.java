package dev.molt.internal.core.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The input of one play, from its first frame. To save memory, only the frames in which the input changed are stored.
 */
public final class InputLog {
    /** One stored frame's input. {@code frame} counts from 0, so it is also the number of frames that ran before. */
    public record Entry(long frame, FrameInput input) {}

    private final List<Entry> entries = new ArrayList<>();
    private long frames;

    /**
     * Returns the number of frames in this log, including those that have no entry because the input did not change.
     */
    public long frames() {
        return frames;
    }

    /**
     * Returns the stored frames, in order. Every other frame has the {@link FrameInput#continued} input of the one
     * before.
     */
    public List<Entry> entries() {
        return Collections.unmodifiableList(entries);
    }

    /** Adds the next frame. */
    public void add(FrameInput input) {
        if (frames == 0 || !input.equals(at(frames))) {
            entries.add(new Entry(frames, input));
        }
        frames++;
    }

    /**
     * Appends frames in which the input does not change, until the log has {@code count} frames. The log must already
     * have at least one frame.
     */
    public void extendTo(long count) {
        frames = Math.max(frames, count);
    }

    public FrameInput at(long frame) {
        Entry entry = entries.get(countBefore(frame + 1) - 1);
        return entry.frame == frame ? entry.input : entry.input.continued();
    }

    /**
     * Returns the number of the frame that ran {@code seconds} before the frame {@code end}, going by each frame's
     * recorded {@code dt} and rounded to a whole frame. For a time before the play began, the result is negative: at a
     * tick rate of 60, one second before the start gives -60.
     */
    public long frameBefore(long end, double seconds, int tickRate) {
        long frame = end;
        // A dt of 1/60, stored as a float, is slightly too large, so a time of 1.5 frames would come out just below 1.5
        // and be rounded down. Enlarge the time a little to make up for that.
        double left = seconds * (1 + 1e-7);
        for (int i = countBefore(end) - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            double span = (frame - entry.frame) * (double) entry.input.dt();
            if (left <= span) {
                return span == 0 ? frame : frame - Math.round(left / entry.input.dt());
            }
            left -= span;
            frame = entry.frame;
        }
        return -Math.round(left * tickRate);
    }

    /** Returns an independent copy of the first {@code count} frames. */
    public InputLog copyOf(long count) {
        InputLog copy = new InputLog();
        copy.entries.addAll(entries.subList(0, countBefore(count)));
        copy.frames = Math.min(frames, count);
        return copy;
    }

    /** Discards all but the first {@code count} frames. */
    public void truncate(long count) {
        entries.subList(countBefore(count), entries.size()).clear();
        frames = Math.min(frames, count);
    }

    /** Returns how many of the stored {@link #entries()} belong to frames before the given one. */
    public int countBefore(long frame) {
        int low = 0;
        int high = entries.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).frame < frame) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
