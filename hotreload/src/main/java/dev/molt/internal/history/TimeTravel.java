package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The jumps and searches in one play's history. Each either completes, or leaves the world as it was. For the game
 * thread.
 */
final class TimeTravel {
    /** The latest frame that changed a value, with the value before and after that frame. */
    record ValueChange(long frame, JsonNode from, JsonNode to) {}

    /** A snapshot of a past frame that was taken after reloading to the newest code, with the events of that reload. */
    private record Destination(Moment moment, List<Event> reloads) {}

    /**
     * How many snapshots {@link #destinations} keeps: one for the start of a loop, and one for the start of a trail.
     */
    private static final int MOST_DESTINATIONS = 2;

    final Tuning tuning = new Tuning();

    private final Session session;
    private final LiveWorld world;
    private final CodeSwitch code;
    private final Recorder recorder;
    private final Timeline timeline;
    private final Navigator navigator;
    private final DeterminismCheck determinism;

    /**
     * Snapshots of the frames at which a loop or a trail starts, taken after reloading to the newest code, so that
     * repeated visits are fast.
     */
    private final Deque<Destination> destinations = new ArrayDeque<>();

    TimeTravel(Session session, CodeSwitch code, Recorder recorder) {
        this.session = session;
        world = session.world();
        this.code = code;
        this.recorder = recorder;
        timeline = recorder.timeline;
        navigator = recorder.navigator;
        determinism = new DeterminismCheck(world, recorder);
    }

    /** Runs the next frame of the recording on the newest code. */
    void followFrame() {
        goOnFromHere();
        if (navigator.outside.mustSkipNextFrame()) {
            navigator.repeatUpTo(world.frame() + 1, true);
            world.audio().afterJump();
            return;
        }
        long failures = world.faults().failures();
        long began = System.nanoTime();
        if (recorder.recordingFileReads(() -> navigator.followFrame(command -> false))) {
            forgetDestinationsAfter(world.frame() - 1);
        }
        long nanos = System.nanoTime() - began;
        long frame = world.frame();
        Moment next = timeline.momentAfter(frame - 1).orElse(null);
        if (next == null) {
            recorder.afterFrame(nanos);
        } else if (!keepsToTheRecording(next)) {
            // The later snapshots come from a run that differs from this one, so they are no longer valid.
            timeline.diverge(frame - 1, timeline.eventsAfter(frame - 1).size());
            forgetDestinationsAfter(frame - 1);
            recorder.afterFrame(nanos);
        } else {
            navigator.pictures.forgetLatest();
        }
        if (world.faults().failures() > failures) {
            timeline.failures.add(frame);
        }
    }

    /**
     * Whether the frame that has just run again leaves the game as its first run did, as far as can be told. A frame
     * that used something outside the game may have a snapshot of its own. If no other frame since the snapshot before
     * used the outside, any difference is removed by restoring the frame's snapshot, and the result is true.
     *
     * @param next the first snapshot at or after that frame
     */
    private boolean keepsToTheRecording(Moment next) {
        long frame = world.frame();
        if (next.frame() != frame || next.events() != 0) {
            navigator.outside.warnIfUnchecked();
            boolean differs = navigator.outside.canCheck(frame) && !navigator.outside.hasReadTheSame();
            if (differs) {
                world.log().warn(navigator.outside.describeOtherRead() + " The new run replaces the first.");
            }
            return !differs;
        }
        boolean earlierFramesMetTheOutside = !timeline.outside
                .subMap(timeline.momentBefore(frame).frame(), false, frame, false)
                .isEmpty();
        if (earlierFramesMetTheOutside
                || !timeline.outside.containsKey(frame)
                || !timeline.unrepeatable.contains(frame)) {
            return determinism.agreesWith(next, earlierFramesMetTheOutside);
        } else if (!determinism.isAt(next)) {
            navigator.restore(next);
            world.audio().afterJump();
        }
        return true;
    }

    /**
     * Updates the recording before play continues from a past frame, so that a later jump back shows the frames as they
     * were last played.
     */
    void goOnFromHere() {
        boolean entered = recorder.enterPending();
        boolean dropped =
                !tuning.isEmpty() && timeline.dropCommands(world.frame(), navigator.happened, tuning::replaces);
        if (entered || dropped) {
            world.storage().noteDroppedFuture();
            forgetDestinationsAfter(world.frame());
        }
    }

    void dropFuture() {
        timeline.truncate(world.frame(), navigator.happened);
        world.sources().truncateClocks(world.frame());
        world.storage().updateFiles();
        forgetDestinationsAfter(world.frame());
    }

    /**
     * Returns the commands given at the present frame that are not in the recording yet, except those that set tuned
     * fields.
     */
    List<Event.CommandRun> typedHere() {
        return recorder.pending().stream()
                .filter(Event.CommandRun.class::isInstance)
                .map(Event.CommandRun.class::cast)
                .filter(command -> !tuning.replaces(command))
                .toList();
    }

    Set<ScriptLoader> loaders() {
        return destinations.stream()
                .flatMap(each -> each.moment.code().files().values().stream())
                .collect(Collectors.toSet());
    }

    /**
     * Moves the game to that frame. For an earlier frame, it restores that frame's state and then reloads to the newest
     * code. For a later one, it plays the recorded input on the newest code.
     */
    void seek(long frame) {
        if (frame <= world.frame()) {
            moveBack(frame, this::reach);
            return;
        }
        recorder.noteSavedFiles();
        goOnFromHere();
        travel(true, () -> {
            if (timeline.momentAfter(frame - 1).isPresent()) {
                // A snapshot at or after the target shows that the recording is still valid up to there, as an edit
                // would have dropped it. So go to the frame as it was.
                determinism.goTo(frame);
                return true;
            }
            Moment known = timeline.momentFor(frame);
            if (known.frame() > world.frame()) {
                navigator.restore(known);
            }
            while (world.frame() < frame) {
                followFrame();
            }
            return true;
        });
    }

    /**
     * Jumps back to the first frame of a loop, and reloads to the newest code. The result is cached for the next pass.
     */
    void beginPass(long frame) {
        moveBack(frame, this::reachAndRemember);
    }

    /**
     * Runs that range of frames on the newest code, and returns the probe's value at each. The world is restored
     * afterwards.
     */
    <T> List<T> sample(long from, long to, Supplier<T> probe) {
        if (to > timeline.last()) {
            throw new MoltException("The recording now ends at frame " + timeline.last() + ".");
        }
        long now = world.frame();
        return travel(false, () -> {
            List<Event.CommandRun> typed = typedHere();
            boolean goesOnFromHere = from > now && !typed.isEmpty();
            boolean isUnchanged = typed.isEmpty() && to <= timeline.lastRun;
            if (goesOnFromHere) {
                while (world.frame() < from) {
                    navigator.followFrame(tuning::replaces);
                }
            } else {
                isUnchanged &= reachAndRemember(from).isEmpty();
                navigator.renewUndoneClasses();
            }
            long commandsBefore = navigator.commandsRepeated;
            Set<String> missed = tuning.apply(navigator).missed();
            SavedFiles.applyAfterJump(session);
            // If nothing has been edited since the frames were recorded, and some of them used something outside the
            // game, repeat them as a jump does. The samples then show what they read at the time.
            boolean isThePast = isUnchanged
                    && tuning.isEmpty()
                    && navigator.commandsRepeated == commandsBefore
                    && !timeline.outside.subMap(from, false, to, true).isEmpty()
                    && recorder.switchToSavedFiles().isEmpty();
            List<T> samples = new ArrayList<>();
            samples.add(probe.get());
            while (world.frame() < to) {
                if (world.frame() == now) {
                    typed.forEach(navigator::repeat);
                }
                if (isThePast) {
                    navigator.repeatUpTo(world.frame() + 1, true);
                } else {
                    navigator.followFrame(command -> tuning.replaces(command, missed));
                }
                samples.add(probe.get());
            }
            return samples;
        });
    }

    /**
     * Finds the latest frame that changed the probe's value. It runs the frames between each pair of snapshots again,
     * newest pair first.
     */
    Optional<ValueChange> lastChange(Supplier<JsonNode> probe) {
        long now = world.frame();
        return travel(false, () -> {
            ValueChange found = null;
            for (long end = now; found == null && end > timeline.first(); ) {
                long begin = Math.max(timeline.momentFor(end - 1).firstFrame(), timeline.first());
                navigator.goTo(begin);
                JsonNode value = probe.get();
                while (world.frame() < end) {
                    navigator.repeatUpTo(world.frame() + 1, true);
                    JsonNode next = probe.get();
                    found = Json.same(value, next) ? found : new ValueChange(world.frame(), value, next);
                    value = next;
                }
                end = begin;
            }
            if (found != null) {
                determinism.repeatUpTo(found.frame());
            }
            return Optional.ofNullable(found);
        });
    }

    private void moveBack(long frame, LongFunction<List<Event>> reach) {
        travel(true, () -> {
            List<Event> reloads = new ArrayList<>(reach.apply(frame));
            reloads.addAll(navigator.renewUndoneClasses());
            Tuning.Applied applied = tuning.apply(navigator);
            tuning.noteJump(applied);
            recorder.dropPending();
            reloads.forEach(recorder::note);
            applied.done().forEach(recorder::note);
            return true;
        });
    }

    /**
     * Runs the work without sound or output. Afterwards the world is restored, unless {@code moves} is set and the work
     * has succeeded.
     */
    private <T> T travel(boolean moves, Supplier<T> work) {
        if (!recorder.isInThePast()) {
            goOnFromHere();
        }
        Moment here = recorder.takeMoment();
        NativeState.requireNoneIn(here.snapshot());
        if (!recorder.isInThePast()) {
            timeline.add(here);
        }
        if (OutsideWatch.ofThisThread().lookForThreadWork()) {
            determinism.exempt(here);
        }
        determinism.compareAlsoWith(here);
        return code.exclusively(() -> {
            boolean arrived = false;
            navigator.outside.setJumping(true);
            try {
                T result = MutedOutput.catchingUp(world, work);
                arrived = moves;
                return result;
            } catch (MoltException refusal) {
                throw new MoltException(
                        "The world stays at frame " + here.frame() + ": " + refusal.getMessage(), refusal);
            } finally {
                navigator.outside.setJumping(false);
                determinism.compareAlsoWith(null);
                if (!arrived) {
                    returnTo(here);
                }
                recorder.keepBeside(
                        destinations.stream().map(Destination::moment).toList());
            }
        });
    }

    private void returnTo(Moment here) {
        navigator.restore(here);
        try {
            // The frames that ran before this return may have initialized classes, which the restore has undone. Swap
            // in fresh copies of those whose initializers must run again.
            navigator.renewUndoneClasses().forEach(recorder::note);
        } catch (MoltException refusal) {
            world.log()
                    .error("A class cannot be initialized again, so type 'rerun' or 'restart': "
                            + refusal.getMessage());
        }
    }

    /**
     * Goes to the frame with the code and state that it had, and then reloads to the newest code. Returns the events
     * that would repeat that reload.
     */
    private List<Event> reach(long frame) {
        determinism.goTo(frame);
        return navigator.reloadToNewest();
    }

    private List<Event> reachAndRemember(long frame) {
        Destination known = destinations.stream()
                .filter(each -> each.moment.frame() == frame)
                .findFirst()
                .orElse(null);
        List<Event> reloads = new ArrayList<>();
        if (known == null) {
            reloads.addAll(reach(frame));
        } else {
            navigator.restore(known.moment);
            List<Event> since = navigator.reloadToNewest();
            if (since.isEmpty()) {
                return known.reloads;
            }
            reloads.addAll(known.reloads);
            reloads.addAll(since);
            destinations.removeIf(each -> each.moment.frame() == frame);
        }
        destinations.push(new Destination(recorder.takeMoment(), reloads));
        if (destinations.size() > MOST_DESTINATIONS) {
            destinations.removeLast();
        }
        return reloads;
    }

    private void forgetDestinationsAfter(long frame) {
        if (destinations.removeIf(each -> each.moment.frame() > frame)) {
            recorder.keepBeside(destinations.stream().map(Destination::moment).toList());
        }
    }
}
