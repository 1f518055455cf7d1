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
 * first run. The result is cached for each snapshot, and reused unless a thread or something else outside the game may
 * have changed it.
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
     * Sets an extra snapshot to compare repeated frames with, or null for none. It serves for the frames after the
     * timeline's last snapshot. It must be a snapshot of the present, and so include the effects of the commands and
     * reloads that are not in the timeline yet.
     */
    void compareAlsoWith(@Nullable Moment moment) {
        extra = moment;
        leadingToExtra = moment == null ? List.of() : recorder.pending();
    }

    /** Moves the game to that frame as it was, with the code of that time. It throws if the frames do not repeat. */
    void goTo(long frame) {
        Moment nearest = recorder.timeline.momentFor(frame);
        // After an edit in the past, the frames beyond lastRun have never run, so there is nothing to check them
        // against.
        long checked = Math.min(frame, recorder.timeline.lastRun);
        if (nearest.frame() >= checked) {
            navigator.restore(nearest);
        } else {
            repeatUpTo(checked);
        }
        navigator.repeatUpTo(frame, true);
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
        // A thread that the game started, such as a timer's, has worked while the frames were repeated, and may have
        // changed the result. So forget the differences that were found, and try once more.
        verdicts.values().removeIf(Optional::isPresent);
        repeatOnceUpTo(frame);
    }

    /**
     * Marks the snapshot as already checked, so that a jump does not compare repeated frames with it. Use it if another
     * thread may have changed the game between the end of the frame and the snapshot.
     */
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
            unchecked.ifPresent(moment -> check(begin, moment));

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
     * Finds out whether the frames from {@code begin} to {@code end} repeat, and stores the result in
     * {@link #verdicts}. The game must be between the two. It gives up at a frame that cannot be run as it was, because
     * a difference after that frame says nothing about the frames before it.
     */
    private void check(Moment begin, Moment end) {
        if (recorder.timeline.unrepeatable.contains(end.frame())) {
            compareTwoRuns(begin, end);
        } else if (tryToRunUpTo(end.frame())) {
            navigator.repeatEvents(end.events());
            if (end.equals(extra)) {
                leadingToExtra.forEach(navigator::repeatEvent);
            }
            differenceFrom(end);
        }
    }

    /**
     * Checks the frames before one that must not run again, such as one that wrote a file. No second run can reach
     * that frame's snapshot, {@code end}. So two runs of the frames before it are compared with each other, which shows
     * state that a snapshot has failed to restore.
     */
    private void compareTwoRuns(Moment begin, Moment end) {
        long last = end.frame() - 1;
        if (last <= begin.frame() || world.frame() > last || !tryToRunUpTo(last)) {
            return;
        }
        Snapshot firstRun = recorder.takeMoment().snapshot();
        navigator.restore(begin);
        if (tryToRunUpTo(last)) {
            verdicts.put(end.snapshot(), compareWith(firstRun));
        }
    }

    private boolean tryToRunUpTo(long frame) {
        while (world.frame() < frame) {
            if (!navigator.tryToRepeatFrame(true)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Runs the frames from {@code begin} again without calling {@code draw}, and throws if they end in another state
     * than {@code withPictures}. Frames that depend on what {@code draw} changes cannot be repeated exactly, because a
     * repeated {@code draw} has another view and reads the real clock.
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
     * Whether the game's present state equals that snapshot from the first run. If not, it logs a warning, once for
     * each field.
     *
     * @param metTheOutside whether the frames leading to the snapshot used something outside the game, such as a file.
     *     Each run of them may then differ, so the result of an earlier comparison is not reused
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
            // There is no memory for the comparison. That is no evidence of a difference, so report none.
            return Optional.empty();
        }
    }

    /**
     * Calls each {@code draw} once, returns the fields that this has changed, such as a scratch vector or a cached
     * label, and restores {@code now}. Two runs of the same frames may draw different pictures, so a difference in
     * these fields is harmless. If a frame reads one of them, the difference shows in other fields too.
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
