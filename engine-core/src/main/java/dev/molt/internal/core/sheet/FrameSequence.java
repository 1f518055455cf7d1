package dev.molt.internal.core.sheet;

import java.util.Arrays;
import java.util.List;

/**
 * The frames of one animation, and when each shows. Times are in milliseconds if the sheet's file {@linkplain #isTimed
 * gives frame durations}. Otherwise they are in frames, so each frame lasts for one unit.
 */
public final class FrameSequence {
    /**
     * The duration of a frame for which the sheet's file gives none, although it does for other frames. It is
     * Aseprite's default.
     */
    private static final int USUAL_MILLIS = 100;

    private final int[] cycle;
    private final long[] ends;
    private final boolean timed;
    private final boolean loops;
    private final long length;

    /**
     * Creates an animation of some of the sheet's frames.
     *
     * @param cycle the indexes of the frames in one cycle, such as 0, 1, 2, 1 for a ping-pong
     * @param steps how many frames are shown in all when it is played without looping
     */
    FrameSequence(List<SheetFrame> frames, int[] cycle, long steps, boolean loops) {
        this.cycle = cycle;
        this.loops = loops;
        timed = Arrays.stream(cycle).anyMatch(number -> frames.get(number).millis() > 0);
        ends = new long[cycle.length];
        long time = 0;
        for (int i = 0; i < cycle.length; i++) {
            int millis = frames.get(cycle[i]).millis();
            time += !timed ? 1 : millis > 0 ? millis : USUAL_MILLIS;
            ends[i] = time;
        }
        int rest = (int) (steps % cycle.length);
        length = steps / cycle.length * time + (rest == 0 ? 0 : ends[rest - 1]);
    }

    /**
     * Creates an animation that loops for ever. {@code cycle} holds the indexes in {@code frames} to show, in order.
     */
    static FrameSequence of(List<SheetFrame> frames, int... cycle) {
        return new FrameSequence(frames, cycle, cycle.length, true);
    }

    public boolean isTimed() {
        return timed;
    }

    /** Whether the animation repeats for ever. It is false if the file gives a number of repeats. */
    public boolean loops() {
        return loops;
    }

    /** Returns how long the animation lasts when it is played without looping. */
    public long length() {
        return length;
    }

    /**
     * Returns the sprite sheet's index of the frame that shows at {@code time} after the animation's start. Unless
     * {@code looped} is true, the last frame stays once the animation is over.
     */
    public int frameAt(long time, boolean looped) {
        long inCycle = (looped ? time : Math.min(time, length - 1)) % ends[ends.length - 1];
        int found = Arrays.binarySearch(ends, inCycle);
        return cycle[found >= 0 ? found + 1 : -found - 1];
    }
}
