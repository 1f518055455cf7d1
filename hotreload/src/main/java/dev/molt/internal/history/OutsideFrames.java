package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Handles the frames that have used something outside the game, such as a file, a thread or a host. A second run of
 * such a frame could give another result, or repeat an effect. So the frame gets a snapshot, which a jump restores in
 * place of running it. A large game cannot afford that many snapshots. Without one, a jump runs the frame only if it
 * can check that the frame reads the same values as before, and is refused otherwise.
 */
final class OutsideFrames {
    /**
     * The bytes that each frame adds to {@link #allowance}, the budget for extra snapshots after frames that use
     * something outside the game. The budget is limited, so that a large game that writes a file in every frame keeps
     * its frame rate.
     */
    private static final long BYTES_PER_FRAME = 512 << 10;

    private static final long LARGEST_ALLOWANCE = 8 << 20;

    /**
     * The fewest frames between two extra snapshots of a large game that keeps reading the same value, as when it asks
     * in each frame whether a file exists. A jump needs them only once that value has changed.
     */
    private static final int FRAMES_PER_SNAPSHOT_WHILE_POLLING = 30;

    /**
     * What a frame has done outside the game in its first run.
     *
     * @param obstacle why a second run cannot be checked against the first, such as "the thread 'loader' was at work".
     *     It is null if comparing the checksums of the values that the two runs read from outside is enough
     */
    record FirstRun(OutsideWatch.Report report, @Nullable String obstacle) {}

    private static final FirstRun SELF_CONTAINED = new FirstRun(OutsideWatch.Report.NOTHING, null);

    private final LiveWorld world;
    private final Timeline timeline;
    private OutsideWatch.Report latest = OutsideWatch.Report.NOTHING;
    private long allowance = LARGEST_ALLOWANCE;
    private boolean isJumping;
    private boolean hasWarnedOfUnchecked;

    OutsideFrames(LiveWorld world, Timeline timeline) {
        this.world = world;
        this.timeline = timeline;
        // Discard the effects that were noted while the scene was built, as the first snapshot is taken after them.
        OutsideWatch.ofThisThread().endFrame();
    }

    /** Runs a frame, as {@link #guard} does, and notes what it does outside the game. */
    void runFrame(Runnable frame) {
        OutsideWatch watch = OutsideWatch.ofThisThread();
        watch.beginFrame(world.frame());
        try {
            guard(frame);
        } finally {
            latest = watch.endFrame();
        }
    }

    /**
     * Records in the timeline what the frame that has just run did outside the game, for comparison with later runs.
     * Returns whether it may have used anything there, such as a file, a thread or the host.
     */
    boolean recordFrame() {
        allowance = Math.min(LARGEST_ALLOWANCE, allowance + BYTES_PER_FRAME);
        String obstacle = OutsideWatch.ofThisThread().takeUnwatchedCause();
        if (world.context().isHosted()) {
            obstacle = "the host may have changed the game or been read by it";
        } else if (obstacle == null && latest.hasUnseenInput()) {
            obstacle = "the game used a file, a thread, a parallel stream or something else that may not repeat";
        }
        if (obstacle == null && latest.use() == OutsideWatch.Use.NONE) {
            timeline.outside.remove(world.frame());
            return false;
        }
        timeline.outside.put(world.frame(), new FirstRun(latest, obstacle));
        return true;
    }

    /**
     * Whether the budget for extra snapshots, {@link #allowance}, has room for one of this frame. If so, the size of
     * the latest snapshot is deducted as an estimate. Half of the budget is reserved for the frames that fail
     * {@link #canCheck}, as a jump can pass such a frame only by restoring its snapshot.
     */
    boolean affordSnapshot() {
        List<Moment> moments = timeline.moments();
        if (allowance <= (canCheck(world.frame()) ? LARGEST_ALLOWANCE / 2 : 0) || moments.isEmpty()) {
            return false;
        }
        Moment previous = moments.get(moments.size() - 1);
        long bytes = Snapshot.bytesOf(List.of(previous.snapshot()));
        if (bytes > BYTES_PER_FRAME
                && isPolling()
                && world.frame() - previous.frame() < FRAMES_PER_SNAPSHOT_WHILE_POLLING) {
            return false;
        }
        allowance -= bytes;
        return true;
    }

    /** Whether the frame that has just run can be checked, and has read the same from outside as the frame before. */
    private boolean isPolling() {
        return canCheck(world.frame()) && firstRunOf(world.frame()).equals(firstRunOf(world.frame() - 1));
    }

    /**
     * Whether the next recorded frame's snapshot must be restored in place of running the frame, because a second run
     * would repeat an effect outside the game, such as writing a file.
     */
    boolean mustSkipNextFrame() {
        long frame = world.frame() + 1;
        return timeline.unrepeatable.contains(frame)
                && OutsideWatch.ofThisThread()
                        .wouldShow(firstRunOf(frame).report.use());
    }

    /**
     * Whether a checksum can tell if a second run of that frame reads the same from outside the game as the first. It
     * cannot if, for example, another thread was at work during the frame.
     */
    boolean canCheck(long frame) {
        return firstRunOf(frame).obstacle == null;
    }

    /** Whether the frame that has just run again has read the same values from outside as in its first run. */
    boolean hasReadTheSame() {
        return world.frame() > timeline.lastRun
                || !latest.hasUnseenInput()
                        && latest.checksum() == firstRunOf(world.frame()).report.checksum();
    }

    /**
     * Warns, once in a play, if the recorded frame that has just been played again may differ from its first run in a
     * way that cannot be detected, for example because another thread was at work.
     */
    void warnIfUnchecked() {
        String obstacle = firstRunOf(world.frame()).obstacle;
        if (obstacle != null && !hasWarnedOfUnchecked) {
            hasWarnedOfUnchecked = true;
            world.log()
                    .warn("Frame " + world.frame() + " is played anew, and may differ from its first run, in which "
                            + obstacle + ". The same holds for other such frames without a snapshot.");
        }
    }

    /**
     * Returns the warning for a repeated frame that has read another value from outside the game than in its first run.
     */
    String describeOtherRead() {
        return "Frame " + world.frame() + " now reads another value from outside the game than in its first run.";
    }

    /**
     * Returns the exception that refuses a jump across that frame. Either the frame's second run has read other values
     * from outside the game than its first, or the two runs cannot be compared.
     */
    MoltException refusalAt(long frame) {
        String obstacle = firstRunOf(frame).obstacle;
        String place = OutsideWatch.ofThisThread().placeOfFirstUse();
        String cause = obstacle != null
                ? "In it, " + obstacle
                : "It now gets another value from outside the game, or another identity hash"
                        + (place == null ? "" : ", at or after " + place);
        long after = timeline.nextWithSnapshot(frame);
        return new MoltException("frame " + frame + " cannot be run again as it was. " + cause
                + ". The game is too large for a snapshot after each such frame. Go to frame " + (frame - 1) + " or "
                + after + ".");
    }

    void setJumping(boolean underWay) {
        isJumping = underWay;
    }

    /**
     * Runs a frame, a picture or a recorded command. During a jump, it throws if the step tries to act outside the
     * game, for example by writing a file.
     */
    void guard(Runnable step) {
        if (!isJumping) {
            step.run();
            return;
        }
        long frame = world.frame() + 1;
        List<Log.Entry> logged = new ArrayList<>();
        String place =
                OutsideWatch.ofThisThread().forbiddingEffects(() -> world.log().diverting(logged::add, step));
        if (place != null) {
            // Drop what the step has logged. It would blame the script for the exception that Molt threw to prevent the
            // effect.
            throw new MoltException("frame " + frame + " would have to run again, and " + place
                    + " acts outside the game in it, such as on a"
                    + " file. Skip that call while world().catchingUp() is true.");
        }
        logged.forEach(world.log()::add);
    }

    private FirstRun firstRunOf(long frame) {
        return timeline.outside.isEmpty() ? SELF_CONTAINED : timeline.outside.getOrDefault(frame, SELF_CONTAINED);
    }
}
