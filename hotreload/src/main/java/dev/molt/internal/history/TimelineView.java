package dev.molt.internal.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A timeline as windows show it. It holds numbers alone, so any thread may read it.
 *
 * @param first the earliest frame that can be gone to; -1 while there is no history
 * @param reloads the frames after which a save landed
 * @param failures the frames that suspended a component
 * @param keys the frames before which a key went down or up
 */
public record TimelineView(
        long first,
        long frame,
        long last,
        long bytes,
        List<Long> reloads,
        List<Long> failures,
        List<Long> keys,
        @Nullable FrameRange loop) {
    static final TimelineView EMPTY = new TimelineView(-1, 0, 0, 0, List.of(), List.of(), List.of(), null);

    /** A range of frames that includes both ends. */
    public record FrameRange(long from, long to) {}
}
