package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Keeps jumps from repeating what a frame did outside the game, such as writing a file or starting a thread. A snapshot
 * is taken right after such a frame, and a jump restores that snapshot instead of running the frame. If the frame has
 * no such snapshot, as when it is played on newer code, the jump is refused just before the effect would happen.
 */
final class OutsideFrames {
    /**
     * The bytes that each frame adds to {@link #allowance}, the budget for these snapshots. The budget is limited, so
     * that a large game that writes a file in every frame keeps its frame rate.
     */
    private static final long BYTES_PER_FRAME = 64 << 10;

    private static final long LARGEST_ALLOWANCE = 16 << 20;

    private final LiveWorld world;
    private final Timeline timeline;

    /** For each frame that got such a snapshot, the kind of thing that it did outside the game. */
    private final NavigableMap<Long, OutsideWatch.Use> uses = new TreeMap<>();

    private long allowance = LARGEST_ALLOWANCE;
    private boolean isJumping;

    OutsideFrames(LiveWorld world, Timeline timeline) {
        this.world = world;
        this.timeline = timeline;
        // Discard the effects that were noted while the scene was built, as the first snapshot is taken after them.
        OutsideWatch.ofThisThread().takeUse();
    }

    /**
     * Call it after each new frame. Returns whether that frame, or a command before it, needs a snapshot now.
     *
     * @param mayHaveRead whether the frame may have read something outside the game in a way that is not watched
     */
    boolean takeNeedForSnapshot(boolean mayHaveRead) {
        if (mayHaveRead) {
            OutsideWatch.reads();
        }
        OutsideWatch.Use use = OutsideWatch.ofThisThread().takeUse();
        allowance = Math.min(LARGEST_ALLOWANCE, allowance + BYTES_PER_FRAME);
        uses.tailMap(world.frame(), true).clear();
        List<Moment> moments = timeline.moments();
        if (use == OutsideWatch.Use.NONE || allowance <= 0 || moments.isEmpty()) {
            return false;
        }
        allowance -= Snapshot.bytesOf(List.of(moments.get(moments.size() - 1).snapshot()));
        uses.headMap(timeline.first()).clear();
        uses.put(world.frame(), use);
        return true;
    }

    /** Whether the next recorded frame has a snapshot, and running it instead would repeat an effect. */
    boolean mustSkipNextFrame() {
        long frame = world.frame() + 1;
        return timeline.unrepeatable.contains(frame)
                && OutsideWatch.ofThisThread().wouldShow(uses.getOrDefault(frame, OutsideWatch.Use.NONE));
    }

    void setJumping(boolean underWay) {
        isJumping = underWay;
    }

    /** Runs a frame or a recorded command. During a jump, it throws if that tries to have an effect. */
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
            // Drop what was logged meanwhile. It would blame the script for the exception that Molt threw to stop it.
            throw new MoltException("frame " + frame + " would have to run again, and " + place
                    + " acts outside the game in it, such as on a"
                    + " file. Skip that call while world().catchingUp() is true.");
        }
        logged.forEach(world.log()::add);
    }
}
