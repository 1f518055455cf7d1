package dev.molt.internal.core.chance;

import dev.molt.internal.core.rewind.NotRewound;

/**
 * One run of a piece of a play that can be repeated: the building of the scene, a frame, a command, or a static
 * initializer.
 */
@NotRewound
final class Step {
    /** The frame number for building the scene, which comes before the first frame. */
    static final long SCENE = -1;

    /**
     * The frame number under which a static initializer's clock readings are recorded. The real number would not do,
     * because the class may be first used in another frame when the play is repeated.
     */
    static final long NO_FRAME = -2;

    /**
     * The {@link Key#label} of a step that runs a frame. Steps with the same frame number sort by their labels, and a
     * command's label is an {@code int} hash code. This value is greater than any {@code int}, so that a frame sorts
     * after the commands that ran just before it.
     */
    private static final long FRAME_LABEL = 1L << Integer.SIZE;

    /**
     * Identifies a frame, command or static initializer across repeated runs, so that its recorded clock readings can
     * be looked up. Keys sort in the order of their frames.
     *
     * @param label tells apart the steps that have one frame number. It is the hash code of a command's text or of an
     *     initializer's class name, or {@link Step#FRAME_LABEL} for the frame itself
     */
    record Key(long frame, long label) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            return frame != other.frame ? Long.compare(frame, other.frame) : Long.compare(label, other.label);
        }
    }

    final Key key;
    private final long[] readings = new long[2];

    private Step(long frame, long label) {
        key = new Key(frame, label);
    }

    static Step ofFrame(long frame) {
        return new Step(frame, FRAME_LABEL);
    }

    static Step ofCommand(long frame, String line) {
        return new Step(frame, line.hashCode());
    }

    static Step ofInitializer(Class<?> type) {
        return new Step(NO_FRAME, type.getName().hashCode());
    }

    Step withoutReadings() {
        return new Step(key.frame(), key.label());
    }

    long frame() {
        return key.frame();
    }

    /** Counts one reading of the given clock, and returns how many times this step had already read that clock. */
    long countReading(ClockSource source) {
        return readings[source == ClockSource.NANOS ? 0 : 1]++;
    }
}
