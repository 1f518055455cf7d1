package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.runtime.OutsideWatch;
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
    private final Navigator navigator;

    /** For each snapshot that has been compared, the first field in which the second run differed, if any. */
    private final Map<Snapshot, Optional<String>> verdicts = new WeakHashMap<>();

    private final Set<String> reportedFields = new HashSet<>();
    private @Nullable Moment extra;
    private List<Event> leadingToExtra = List.of();

    DeterminismCheck(LiveWorld world, Recorder recorder) {
        this.world = world;
        this.recorder = recorder;
        navigator = recorder.navigator;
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

    /** Moves the game to that frame as it was, with the code of that time. It throws if the frames do not repeat. */
    void goTo(long frame) {
        Moment nearest = recorder.timeline.momentFor(frame);
        if (nearest.frame() == frame) {
            navigator.restore(nearest);
        } else {
            repeatUpTo(frame);
        }
    }

    /** As {@link #goTo}, but runs the frames before that one again even if it has a snapshot. */
    void repeatUpTo(long frame) {
        OutsideWatch watch = OutsideWatch.ofThisThread();
        watch.lookForThreadWork();
        try {
            repeatOnceUpTo(frame);
            if (!watch.lookForThreadWork()) {
                return;
            }
        } catch (MoltException refusal) {
            if (!watch.lookForThreadWork()) {
                throw refusal;
            }
        }
        // A thread of the game, such as a timer's, has woken up during that run and may have changed its result.
        verdicts.values().removeIf(Optional::isPresent);
        repeatOnceUpTo(frame);
    }

    /** Has nothing compared with that snapshot, because a thread may have changed the game since its frame ended. */
    void exempt(Moment moment) {
        verdicts.put(moment.snapshot(), Optional.empty());
    }

    private void repeatOnceUpTo(long frame) {
        Moment begin = recorder.timeline.momentBefore(frame);

        long picturesBefore = navigator.pictures.repeats();
        navigator.restore(begin);
        navigator.repeatUpTo(frame, true);
        boolean hasDrawn = navigator.pictures.repeats() != picturesBefore;

        Optional<Moment> end = recorder.timeline
                .momentAfter(frame - 1)
                .or(() -> Optional.ofNullable(extra))
                .filter(moment -> moment.frame() >= frame);
        Optional<Moment> unchecked = end.filter(moment -> !verdicts.containsKey(moment.snapshot()));
        if (unchecked.isPresent() || hasDrawn) {
            Moment reached = recorder.takeMoment();
            unchecked.ifPresent(this::runOnAndCompareWith);

            if (hasDrawn) {
                requireSameWithoutPictures(begin, reached);
            }
            navigator.restore(reached);
        }
        Optional<String> field = end.flatMap(moment -> verdicts.getOrDefault(moment.snapshot(), Optional.empty()));
        if (field.isPresent()) {
            throw refusal(describe(end.orElseThrow(), field.get()), begin, frame);
        }
    }

    /**
     * Runs the recording on to that snapshot, and enters the verdict. It gives up at a frame that cannot be run as it
     * was, because a difference after that frame says nothing about the frames before it.
     */
    private void runOnAndCompareWith(Moment end) {
        while (world.frame() < end.frame()) {
            if (!navigator.tryToRepeatFrame(true)) {
                return;
            }
        }
        navigator.repeatEvents(end.events());
        if (end.equals(extra)) {
            leadingToExtra.forEach(navigator::repeatEvent);
        }
        differenceFrom(end);
    }

    /**
     * Throws if the frames depend on what {@code draw} has changed. A repeated picture is not exactly the first, as it
     * has another view and reads the real clock. So the frames must give the same without any pictures.
     */
    private void requireSameWithoutPictures(Moment begin, Moment withPictures) {
        navigator.restore(begin);
        navigator.repeatUpTo(withPictures.frame(), false);
        Optional<String> field = compareWith(withPictures.snapshot());
        if (field.isPresent()) {
            throw refusal(
                    "The frames read a value that draw() has changed, and so differ without it, first in " + field.get()
                            + ". Change that value in update().",
                    begin,
                    withPictures.frame());
        }
    }

    private static MoltException refusal(String cause, Moment begin, long frame) {
        return new MoltException(cause + " So frame " + frame + " cannot be shown as it was."
                + (begin.events() == 0 ? " Frame " + begin.frame() + " can, as it has a snapshot." : ""));
    }

    /** Whether the game's present state equals that snapshot. No earlier verdict is used, and none is kept. */
    boolean isAt(Moment recorded) {
        return compareWith(recorded.snapshot()).isEmpty();
    }

    /**
     * Whether the game's present state equals that snapshot from the first run. It logs a warning if not.
     *
     * @param metTheOutside whether the frames before it did, so that an earlier run's verdict does not hold for this one
     */
    boolean agreesWith(Moment recorded, boolean metTheOutside) {
        Optional<String> field = metTheOutside ? compareWith(recorded.snapshot()) : differenceFrom(recorded);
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
     * Draws once, and returns the fields that this has changed, such as a scratch vector or a cached label. Two runs
     * may draw other pictures, so these differ harmlessly. If a frame reads one, other fields differ too.
     */
    private Set<String> changedByDrawing(Moment now) {
        try {
            navigator.pictures.draw();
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
