package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotSeries;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.CodeVersion;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records one play into its timeline. Snapshots are costly, so it takes them only as often as fast seeking needs, and
 * after frames that a jump could not run again.
 */
final class Recorder {
    /** All snapshots together may use the maximum heap size divided by this, and a single snapshot half of that. */
    private static final int PART_OF_THE_HEAP = 6;

    /**
     * The fewest frames between two checks of the history's limits. A check looks at all snapshots, so a game that gets
     * one in each frame would spend most of its time on that.
     */
    private static final int FRAMES_PER_CHECK = 30;

    final Timeline timeline;
    final Navigator navigator;

    private final LiveWorld world;
    private final CodeSwitch code;
    private final GameState state;
    private final SnapshotSeries series;
    private final int secondsKept;
    private final SnapshotSchedule schedule;

    /**
     * The commands and reloads since the present frame that are not in the timeline yet. After a jump back, they are
     * added only if the game continues from here.
     */
    private final List<Event> pending = new ArrayList<>();

    private List<Moment> keptBeside = List.of();

    /**
     * The version of the code that was running at the latest snapshot. {@link #series} keeps that snapshot's objects
     * alive, and so their classes, even if the timeline has dropped the snapshot.
     */
    private @Nullable CodeVersion codeOfTheSeries;

    private Set<Class<?>> classesOfTheSeries = Set.of();

    private boolean enabled;
    private boolean warnedOfShortening;
    private long usesBeforeEvent;
    private long frameOfLastCheck = -FRAMES_PER_CHECK;

    /**
     * Whether the next frame needs a snapshot, because something has run since the last frame that a jump must not or
     * cannot repeat. Examples are the hooks of a save that was undone, and a command that wrote a file.
     */
    private boolean hasUnrecordedChange;

    Recorder(LiveWorld world, CodeSwitch code, GameState state, SnapshotSchedule schedule) {
        this.world = world;
        this.code = code;
        this.state = state;
        series = state.newSeries();
        timeline = new Timeline();
        navigator = new Navigator(world, code, state, timeline);
        secondsKept = world.context().settings().history();
        this.schedule = schedule;
        enabled = secondsKept > 0;
    }

    boolean isEnabled() {
        return enabled;
    }

    /** Whether the game has jumped back, so that the timeline has frames or events after the present point. */
    boolean isInThePast() {
        return world.frame() < timeline.last()
                || navigator.happened < timeline.eventsAfter(world.frame()).size();
    }

    /**
     * Notes that a command or a save has failed midway. A jump would not repeat it, although it may have changed the
     * world, so the next frame gets a snapshot.
     */
    void noteUnrecordedChange() {
        hasUnrecordedChange = true;
    }

    /**
     * Starts noting which files a command or a save reads, and whether it reaches outside the game. Call it just before
     * that runs, and {@link #endEvent} once it has succeeded.
     */
    void beginEvent() {
        usesBeforeEvent = OutsideWatch.ofThisThread().uses();
        state.files.beginStep();
    }

    /**
     * Records the command or save that has just succeeded. If it has read new versions of files, an
     * {@link Event.FilesRead} is recorded before it.
     */
    void endEvent(Event event) {
        // A jump must not repeat a command or a reload hook that has reached outside the game, so the next frame gets a
        // snapshot.
        hasUnrecordedChange |= OutsideWatch.ofThisThread().uses() != usesBeforeEvent;
        state.files.endStep().ifPresent(this::note);
        note(event);
    }

    /**
     * Records the switch to the files on disk, if the user has saved one that the game reads at this point of the
     * recording or later.
     */
    void noteSavedFiles() {
        switchToSavedFiles().ifPresent(this::note);
    }

    /** As {@link #noteSavedFiles}, but returns the event, if there is one, in place of recording it. */
    Optional<Event.FilesRead> switchToSavedFiles() {
        return state.files.findSaved(timeline.filesReadAfter(world.frame()));
    }

    /**
     * Runs {@code step}, which runs a frame, the recorded commands before it, or both. If that reads a file or a
     * version that the recording does not have at this point, the read is recorded, the later snapshots are dropped,
     * and the result is true.
     */
    boolean recordingFileReads(Runnable step) {
        long frame = world.frame();
        int happened = navigator.happened;
        state.files.beginStep();
        step.run();
        Event read = state.files.endStep().orElse(null);
        if (read != null) {
            timeline.diverge(frame, happened);
            List<Event> events = new ArrayList<>(timeline.eventsAfter(frame));
            events.add(happened, read);
            timeline.setEventsAfter(frame, events);
            navigator.happened = world.frame() == frame ? events.size() : 0;
        }
        return read != null;
    }

    void note(Event event) {
        if (event instanceof Event.Reload || event instanceof Event.FreshClasses) {
            schedule.noteReload();
        }
        pending.add(event);
    }

    /**
     * Records {@code merged} in place of both {@code earlier} and the latest event, which set the same field. Returns
     * false, and changes nothing, if anything that could have seen the earlier value lies between them, such as a frame
     * or a reload.
     */
    boolean mergeLatestInto(Event.CommandRun earlier, Event.CommandRun merged) {
        int index = pending.indexOf(earlier);
        int latest = pending.size() - 1;
        if (index < 0
                || !pending.subList(index + 1, latest).stream().allMatch(event -> setsAnotherField(event, merged))) {
            return false;
        }
        pending.remove(latest);
        pending.set(index, merged);
        return true;
    }

    private static boolean setsAnotherField(Event event, Event.CommandRun other) {
        String field = fieldOf(event);
        String otherField = other.field();
        return event instanceof Event.CommandRun command
                && !command.line().isEmpty()
                && field != null
                && otherField != null
                && !Tuning.isWithin(field, otherField)
                && !Tuning.isWithin(otherField, field);
    }

    List<Event> pending() {
        return List.copyOf(pending);
    }

    /**
     * Returns the commands and reloads since the present frame ended: those already in the timeline, and then the
     * pending ones.
     */
    List<Event> eventsSoFar() {
        List<Event> events = new ArrayList<>(timeline.eventsAfter(world.frame()).subList(0, navigator.happened));
        events.addAll(pending);
        return events;
    }

    void dropPending() {
        pending.clear();
    }

    /**
     * Adds the pending events to the timeline, and returns whether there were any. After a jump back, that invalidates
     * the later snapshots.
     */
    boolean enterPending() {
        if (pending.isEmpty()) {
            return false;
        }
        long frame = world.frame();
        timeline.diverge(frame, navigator.happened);
        List<Event> events = new ArrayList<>(timeline.eventsAfter(frame));
        // A new 'set' command replaces a recorded one for the same field after this frame. Otherwise the recording
        // would gain a copy of each tuned value whenever a loop starts over.
        events.subList(navigator.happened, events.size())
                .removeIf(event -> fieldOf(event) != null
                        && pending.stream().anyMatch(newer -> Objects.equals(fieldOf(newer), fieldOf(event))));
        events.addAll(navigator.happened, pending);
        timeline.setEventsAfter(frame, events);
        navigator.happened += pending.size();
        pending.clear();
        return true;
    }

    /**
     * Takes a snapshot if one is due. Call it after each frame that the timeline has no snapshot of, with the time that
     * the frame took.
     */
    void afterFrame(long nanos) {
        schedule.noteFrame(nanos);
        boolean isNeeded = takeNeedForSnapshot();
        if (!enabled) {
            return;
        }
        timeline.lastRun = world.frame();
        isNeeded |= navigator.pictures.recordFrame(code.current());
        boolean metTheOutside = navigator.outside.recordFrame();
        if (isNeeded || metTheOutside && (schedule.isDue() || navigator.outside.affordSnapshot())) {
            timeline.unrepeatable.add(world.frame());
            keepMoment();
        } else if (schedule.isDue()) {
            keepMoment();
        }
    }

    private boolean takeNeedForSnapshot() {
        boolean needs = state.firstUses.takeNeedForSnapshot() || hasUnrecordedChange;
        hasUnrecordedChange = false;
        return needs;
    }

    /**
     * Adds a snapshot of the present to the timeline, and drops older ones that exceed the history's limits on time and
     * memory.
     */
    void keepMoment() {
        if (timeline.takeLoss()) {
            warnOfShortening("memory ran short");
        }
        long began = System.nanoTime();
        try {
            timeline.add(takeMoment());
        } catch (MoltException tooLarge) {
            enabled = false;
            timeline.moments().clear();
            world.log().warn(tooLarge.getMessage() + " History is off for the rest of this play.");
            return;
        }

        schedule.noteSnapshot(System.nanoTime() - began);
        if (Math.abs(world.frame() - frameOfLastCheck) >= FRAMES_PER_CHECK || hasRecentReload()) {
            frameOfLastCheck = world.frame();
            applyLimits();
        }
    }

    /** Whether the latest snapshot has other code than the one before, and so may keep more old classes loaded. */
    private boolean hasRecentReload() {
        List<Moment> all = timeline.moments();
        return all.size() > 1
                && all.get(all.size() - 1).code() != all.get(all.size() - 2).code();
    }

    private void applyLimits() {
        if (!isInThePast()) {
            // Measure the age by the recorded frame lengths, as a host's frames may be shorter than the tick rate says.
            timeline.forgetBefore(timeline.input.frameBefore(
                    timeline.last(), secondsKept, world.context().settings().tickRate()));
        }
        if (timeline.fit(
                Runtime.getRuntime().maxMemory() / PART_OF_THE_HEAP,
                timeline.momentFor(world.frame() + 1).code().files().size())) {
            warnOfShortening("it would hold too much memory or old code");
        }
        state.firstUses.keepOnlyFor(timeline.moments(), keptBeside);
        world.sources().forgetLibraryClockBefore(timeline.first() - 1);
    }

    /**
     * Sets the snapshots that the caller keeps outside the timeline, and lets go of the old classes that neither those
     * nor the timeline's snapshots need.
     */
    void keepBeside(Collection<Moment> moments) {
        keptBeside = List.copyOf(moments);
        state.firstUses.keepOnlyFor(timeline.moments(), keptBeside);
    }

    /** Takes a snapshot of the present without adding it to the timeline. It throws if the heap has no room for it. */
    Moment takeMoment() {
        Runtime runtime = Runtime.getRuntime();
        try {
            Moment moment = state.take(
                    series, classesOfTheSeries, navigator.happened, runtime.maxMemory() / PART_OF_THE_HEAP / 2);
            codeOfTheSeries = moment.code();
            classesOfTheSeries = moment.classesInUse();
            return moment;
        } catch (Snapshot.TooLarge | OutOfMemoryError tooLarge) {
            throw new MoltException(
                    "The game is too large for a snapshot in this heap. Give it more with MOLT_OPTS=-Xmx..., or set \"history\": 0 in molt.json.");
        }
    }

    /** The class loaders of the code that the timeline's snapshots and the latest snapshot refer to. */
    Set<ScriptLoader> loaders() {
        Set<ScriptLoader> loaders = timeline.loaders();
        if (codeOfTheSeries != null) {
            loaders.addAll(codeOfTheSeries.files().values());
        }
        return loaders;
    }

    private void warnOfShortening(String reason) {
        if (!warnedOfShortening) {
            warnedOfShortening = true;
            world.log()
                    .info("The history is shorter than molt.json asks for, as " + reason
                            + ". 'timeline' shows how far it reaches.");
        }
    }

    private static @Nullable String fieldOf(Event event) {
        return event instanceof Event.CommandRun command ? command.field() : null;
    }
}
