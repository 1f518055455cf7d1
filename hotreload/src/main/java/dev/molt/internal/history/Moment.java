package dev.molt.internal.history;

import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.CodeVersion;
import java.util.Set;

/**
 * The game at one point of a play, and the code that it ran there.
 *
 * @param events how many of the events that follow the frame have happened
 * @param classesInUse the classes of scripts and libraries that had been initialized
 */
record Moment(long frame, int events, Snapshot snapshot, CodeVersion code, Set<Class<?>> classesInUse) {
    /** The earliest frame that can be reached from here. A frame is the world before the events that follow it. */
    long firstFrame() {
        return events == 0 ? frame : frame + 1;
    }
}
