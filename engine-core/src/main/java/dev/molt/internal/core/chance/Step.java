package dev.molt.internal.core.chance;

import dev.molt.internal.core.rewind.NotRewound;

/**
 * One run of a piece of a play that can be repeated: the building of the scene, a frame, a command, or a static
 * initializer.
 */
@NotRewound
final class Step {
    /** The scene is built as if in a frame before the first. */
    static final long SCENE = -1;

    /** A class may be first used at another frame when the play is repeated, so its initializer belongs to none. */
    static final long NO_FRAME = -2;

    /** It sorts after every hash code, as a frame runs after the commands that have its number. */
    private static final long FRAME_LABEL = 1L << Integer.SIZE;

    /**
     * What two runs of the same step have in common. Keys sort in the order of their frames.
     *
     * @param label tells apart the steps that have one frame number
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

    long frame() {
        return key.frame();
    }

    boolean isFrame() {
        return key.label() == FRAME_LABEL;
    }

    /** Counts one reading of that clock, and returns how many this run has made before. */
    long countReading(ClockSource source) {
        return readings[source == ClockSource.NANOS ? 0 : 1]++;
    }
}
