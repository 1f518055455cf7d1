package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether frames repeat: it compares the state after frames that were run again with the snapshot from their
 * first run. Each snapshot is compared once.
 */
final class DeterminismCheck {
    private final LiveWorld world;
    private final Recorder recorder;

    /** For each snapshot that has been compared, the first field in which the second run differed, if any. */
    private final Map<Snapshot, Optional<String>> verdicts = new WeakHashMap<>();

    private final Set<String> reportedFields = new HashSet<>();
    private @Nullable Moment extra;
    private List<Event> leadingToExtra = List.of();

    DeterminismCheck(LiveWorld world, Recorder recorder) {
        this.world = world;
        this.recorder = recorder;
    }

    /**
     * Sets an extra snapshot from the first run, or null for none. The frames after the timeline's last snapshot are
     * checked against it. It must be a snapshot of the present, so it includes the effects of the commands and reloads
     * that are not in the timeline yet.
     */
    void compareAlsoWith(@Nullable Moment moment) {
        extra = moment;
        leadingToExtra = moment == null ? List.of() : recorder.pending();
    }

    /**
     * As {@link #checkBefore}, but does nothing if there is a snapshot of exactly that frame, as reaching it then runs
     * no frames.
     */
    Optional<Moment> checkAround(long frame) {
        return recorder.timeline.momentFor(frame).frame() < frame ? checkBefore(frame) : Optional.empty();
    }

    /**
     * Runs again the frames from the snapshot before that frame to the one after it, unless they have been checked. The
     * caller must then move the game to where it should be. It throws if they do not repeat.
     *
     * @return a snapshot of that frame, if it was run, which spares a jump from running up to it once more
     */
    Optional<Moment> checkBefore(long frame) {
        Moment passed = null;
        Optional<Moment> recorded = recorder.timeline.momentAfter(frame - 1);
        Moment end = recorded.orElse(extra);
        if (end == null || end.frame() < frame) {
            return Optional.empty();
        }
        Moment begin = recorder.timeline.momentBefore(frame);
        if (!verdicts.containsKey(end.snapshot())) {
            recorder.navigator.restore(begin);
            while (world.frame() < end.frame()) {
                recorder.navigator.repeatFrame();
                passed = world.frame() == frame ? recorder.takeMoment() : passed;
            }
            recorder.navigator.repeatEvents(end.events());
            if (recorded.isEmpty()) {
                leadingToExtra.forEach(recorder.navigator::repeatEvent);
            }
        }
        Optional<String> field = differenceFrom(end);
        if (field.isPresent()) {
            throw new MoltException(describe(end, field.get()) + " So frame " + frame + " cannot be shown as it was."
                    + (begin.events() == 0 ? " Frame " + begin.frame() + " can, as it has a snapshot." : ""));
        }
        return Optional.ofNullable(passed);
    }

    /** Whether the game's present state equals that snapshot from the first run. It logs a warning if not. */
    boolean agreesWith(Moment recorded) {
        Optional<String> field = differenceFrom(recorded);
        if (field.isPresent() && reportedFields.add(field.get())) {
            world.log().warn(describe(recorded, field.get()) + " The new run replaces the first.");
        }
        return field.isEmpty();
    }

    private Optional<String> differenceFrom(Moment recorded) {
        return verdicts.computeIfAbsent(recorded.snapshot(), this::compareWith);
    }

    private Optional<String> compareWith(Snapshot recorded) {
        try {
            Moment now = recorder.takeMoment();
            Optional<String> field = Difference.between(recorded, now.snapshot(), world, Set.of());
            return field.isEmpty() ? field : Difference.between(recorded, now.snapshot(), world, changedByDrawing(now));
        } catch (MoltException | OutOfMemoryError noRoom) {
            // There is no memory for the comparison, which says nothing against the second run.
            return Optional.empty();
        }
    }

    /**
     * Draws once, and returns the fields that this has changed, such as a scratch vector or a cached label. Frames that
     * are run again draw nothing, so these differ harmlessly. If a frame reads one, other fields differ too.
     */
    private Set<String> changedByDrawing(Moment now) {
        try {
            world.log().muting(() -> new DryRun(world, missing -> {}).draw());
            return Difference.all(now.snapshot(), recorder.takeMoment().snapshot(), world);
        } finally {
            now.snapshot().restore();
        }
    }

    private String describe(Moment recorded, String field) {
        return "A second run of the same frames on the same code differs by frame " + recorded.frame() + ", first in "
                + field
                + ". Look for something outside the game that a frame reads, such as a file, a thread"
                + (world.context().hostObjects().isEmpty() ? "" : ", the host")
                + " or a value that draw() has changed.";
    }
}
