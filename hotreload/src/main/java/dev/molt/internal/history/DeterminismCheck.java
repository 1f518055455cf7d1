package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Warns when a game is not deterministic: it compares the state after frames that were run again with the snapshot from
 * their first run. Each snapshot is compared once.
 */
final class DeterminismCheck {
    private final LiveWorld world;
    private final Recorder recorder;

    /** For each snapshot that has been compared, whether the second run reached the same state. */
    private final Map<Snapshot, Boolean> verdicts = new WeakHashMap<>();

    private final Set<String> fieldsTold = new HashSet<>();
    private @Nullable Moment extra;

    DeterminismCheck(LiveWorld world, Recorder recorder) {
        this.world = world;
        this.recorder = recorder;
    }

    /**
     * Sets an extra snapshot of the first run, to check the frames after the timeline's last snapshot against. Null for
     * none.
     */
    void compareAlsoWith(@Nullable Moment moment) {
        extra = moment;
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
     * caller must then move the game to where it should be.
     *
     * @return a snapshot of that frame, if it was run, which spares a jump from running up to it once more
     */
    Optional<Moment> checkBefore(long frame) {
        Moment passed = null;
        Moment end = recorder.timeline.momentAfter(frame - 1).orElse(extra);
        if (end != null && end.frame() >= frame && !verdicts.containsKey(end.snapshot())) {
            recorder.navigator.restore(recorder.timeline.momentBefore(frame));
            while (world.frame() < end.frame()) {
                recorder.navigator.repeatFrame();
                passed = world.frame() == frame ? recorder.takeMoment() : passed;
            }
            recorder.navigator.repeatEvents(end.events());
            agreesWith(end);
        }
        return Optional.ofNullable(passed);
    }

    /** Whether the game's present state equals that snapshot from the first run. It logs a warning if not. */
    boolean agreesWith(Moment recorded) {
        return verdicts.computeIfAbsent(recorded.snapshot(), unused -> compareWith(recorded));
    }

    private boolean compareWith(Moment recorded) {
        Optional<String> field;
        try {
            field = Difference.between(
                    recorded.snapshot(), recorder.takeMoment().snapshot(), world);
        } catch (MoltException | OutOfMemoryError noRoom) {
            // There is no memory for the comparison. It is only a diagnostic, so skip it and let the game go on.
            return true;
        }
        if (field.isPresent() && fieldsTold.add(field.get())) {
            world.log()
                    .warn("A second run of the same frames on the same code differs by frame " + recorded.frame()
                            + ", first in " + field.get() + ". So the past cannot be shown exactly."
                            + " Look for a clock, a thread, a file or a change made in draw(); use world().time() for time."
                            + (world.context().hostObjects().isEmpty()
                                    ? ""
                                    : " A host that changes the world, or a value read from it, does that too."));
        }
        return field.isEmpty();
    }
}
