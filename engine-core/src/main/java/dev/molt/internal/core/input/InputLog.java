package dev.molt.internal.core.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The input of one play, from its first frame. Only the frames in which something happened take room. */
public final class InputLog {
    /** The input of the frame that runs when {@code frame} frames have run. */
    public record Entry(long frame, FrameInput input) {}

    private final List<Entry> entries = new ArrayList<>();
    private long frames;

    /** How many frames it covers. */
    public long frames() {
        return frames;
    }

    /** The frames that differ from an uneventful sequel of the one before, in order. */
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

    /** Adds uneventful frames until it covers that many. There must be a first frame. */
    public void extendTo(long count) {
        frames = Math.max(frames, count);
    }

    public FrameInput at(long frame) {
        Entry entry = entries.get(countBefore(frame + 1) - 1);
        return entry.frame == frame ? entry.input : entry.input.continued();
    }

    /** The frame nearest to that many seconds before {@code end}. Each frame has its own length, and those before frame 0 the tick rate's. */
    public long frameBefore(long end, double seconds, int tickRate) {
        long frame = end;
        // The float for a sixtieth is a little long, which must not turn the rounding of half a frame the other way.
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

    /** Its first frames, which later changes to this log leave alone. */
    public InputLog copyOf(long count) {
        InputLog copy = new InputLog();
        copy.entries.addAll(entries.subList(0, countBefore(count)));
        copy.frames = Math.min(frames, count);
        return copy;
    }

    /** Forgets all but the first frames. */
    public void truncate(long count) {
        entries.subList(countBefore(count), entries.size()).clear();
        frames = Math.min(frames, count);
    }

    /** How many entries there are before that frame. */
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
