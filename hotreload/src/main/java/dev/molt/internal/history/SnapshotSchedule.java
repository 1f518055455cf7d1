package dev.molt.internal.history;

import java.util.Arrays;

/**
 * Decides when the next snapshot is due. Each one delays a frame, but a jump must run all frames from the snapshot
 * before its target, so the spacing follows what snapshots and frames cost in this game.
 */
class SnapshotSchedule {
    /**
     * A snapshot is due when the frames since the last one have cost this many times as much computing time as a
     * snapshot. For example, a snapshot of 1 ms is repeated after 25 ms of frames, and so adds 4% to them.
     */
    private static final int FRAME_TIME_PER_SNAPSHOT = 25;

    /**
     * Limits the early snapshots that are taken when repeating the frames since the last one would make a jump slow
     * ({@link #SLOW_JUMP_NANOS}). The play time since the last snapshot must be this many times a snapshot's cost. For
     * example, a snapshot of 10 ms is taken early at most once in each second of play.
     */
    private static final int PLAY_TIME_PER_SNAPSHOT = 100;

    private static final long SLOW_JUMP_NANOS = 60_000_000;
    private static final int FEWEST_FRAMES_PER_SNAPSHOT = 30;

    /** Repeating a reload during a jump is slow, so it counts as frames of this cost. */
    private static final long RELOAD_NANOS = 50_000_000;

    private final int tickRate;
    private final long framesKept;

    /**
     * The durations of the latest snapshots. The shortest serves as the estimate, since a play's first snapshot, or one
     * that meets a garbage collection, takes many times as long as the next will.
     */
    private final long[] latestNanos = new long[5];

    private int oldest;
    private long snapshotNanos;
    private long nanosSinceSnapshot;
    private long framesSinceSnapshot;

    SnapshotSchedule(int secondsKept, int tickRate) {
        this.tickRate = tickRate;
        framesKept = (long) secondsKept * tickRate;
    }

    void noteFrame(long nanos) {
        nanosSinceSnapshot += nanos;
        framesSinceSnapshot++;
    }

    void noteReload() {
        nanosSinceSnapshot += RELOAD_NANOS;
        framesSinceSnapshot += FEWEST_FRAMES_PER_SNAPSHOT;
    }

    void noteSnapshot(long nanos) {
        latestNanos[oldest] = nanos;
        oldest = (oldest + 1) % latestNanos.length;
        snapshotNanos = Arrays.stream(latestNanos).min().orElseThrow();
        nanosSinceSnapshot = 0;
        framesSinceSnapshot = 0;
    }

    boolean isDue() {
        double playedNanos = framesSinceSnapshot * 1e9 / tickRate;
        return framesSinceSnapshot >= FEWEST_FRAMES_PER_SNAPSHOT
                && (nanosSinceSnapshot >= FRAME_TIME_PER_SNAPSHOT * snapshotNanos
                        || nanosSinceSnapshot >= SLOW_JUMP_NANOS
                                && playedNanos >= PLAY_TIME_PER_SNAPSHOT * snapshotNanos
                        // Even cheap frames need a snapshot now and then, or the oldest snapshot could never be
                        // dropped.
                        || framesSinceSnapshot >= framesKept);
    }
}
