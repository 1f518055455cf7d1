package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.CodeSwitch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Moves a game along its timeline, by restoring snapshots and running recorded frames. It never changes the recording.
 * After any method, the game may be running an older version of the code.
 */
final class Navigator {
    final OutsideFrames outside;
    final RepeatedPictures pictures;

    private final LiveWorld world;
    private final CodeSwitch code;
    private final GameState state;
    private final Timeline timeline;

    /**
     * The position between two frames: how many of the commands and reloads recorded after the present frame have been
     * applied.
     */
    int happened;

    /** How many commands and file changes {@link #repeat} has run. */
    long commandsRepeated;

    private final Map<String, String> refusals = new LinkedHashMap<>();

    Navigator(LiveWorld world, CodeSwitch code, GameState state, Timeline timeline) {
        this.world = world;
        this.code = code;
        this.state = state;
        this.timeline = timeline;
        outside = new OutsideFrames(world, timeline);
        pictures = new RepeatedPictures(world);
    }

    /**
     * Returns the error messages of the recorded commands that failed when they were repeated, keyed by command line.
     */
    Map<String, String> refusals() {
        return refusals;
    }

    /**
     * Puts the game back to that moment. It throws, and changes nothing, if the moment has objects with native state,
     * which cannot be restored.
     */
    void restore(Moment moment) {
        NativeState.requireNoneIn(moment.snapshot());
        state.restore(moment);
        happened = moment.events();
        pictures.forgetLatest();
    }

    /** Restores the nearest earlier snapshot, and runs the recording up to that frame with the code of that time. */
    void goTo(long frame) {
        restore(timeline.momentFor(frame));
        repeatUpTo(frame, true);
    }

    /**
     * Runs the recorded frames up to that one, as {@link #tryToRepeatFrame} does. It throws if one of them cannot be
     * run as it was.
     */
    void repeatUpTo(long frame, boolean withPictures) {
        while (world.frame() < frame) {
            long next = world.frame() + 1;
            if (!tryToRepeatFrame(withPictures)) {
                throw outside.refusalAt(next);
            }
        }
    }

    /**
     * Runs the next frame as it was recorded, with the reloads of that time, or restores its snapshot if it is marked
     * as unrepeatable. Its failures are not logged a second time. Returns false if something outside the game, such as
     * a file or a thread, may make the frame differ from its first run. The game may then be before or after that
     * frame.
     */
    boolean tryToRepeatFrame(boolean withPictures) {
        long next = world.frame() + 1;
        if (timeline.unrepeatable.contains(next)) {
            restore(timeline.momentFor(next));
            return true;
        } else if (!outside.canCheck(next)) {
            return false;
        }
        repeatEvents(timeline.eventsAfter(world.frame()).size());
        if (withPictures && next <= timeline.lastRun) {
            outside.guard(() -> pictures.repeat(code.current()));
        }
        state.files.asRecorded(() -> world.log().muting(() -> runFrame(timeline.input.at(world.frame()))));
        return outside.hasReadTheSame();
    }

    /** Repeats the commands and reloads after the present frame, until {@code count} of them have happened. */
    void repeatEvents(int count) {
        for (List<Event> events = timeline.eventsAfter(world.frame()); happened < count; happened++) {
            repeatEvent(events.get(happened));
        }
    }

    void repeatEvent(Event event) {
        state.files.asRecorded(() -> apply(event));
    }

    private void apply(Event event) {
        if (event instanceof Event.Reload reload) {
            world.log().muting(() -> reloadTo(reload.revision()));
        } else if (event instanceof Event.FreshClasses) {
            world.log().muting(this::renewUndoneClasses);
        } else if (event instanceof Event.FilesRead read) {
            state.files.use(read.versions());
        } else {
            repeat((Event.CommandRun) event);
        }
    }

    /**
     * Reloads to the newest code, and returns the events that would repeat that reload. The list is empty if the newest
     * code was running already.
     */
    List<Event> reloadToNewest() {
        List<Event> done = new ArrayList<>();
        state.files.beginStep();
        if (code.revision() != code.newestRevision()) {
            reloadTo(code.newestRevision());
            done.add(new Event.Reload(code.newestRevision()));
        }
        state.files.endStep().ifPresent(read -> done.add(0, read));
        return done;
    }

    /**
     * Seeds the random generators before a reload. A reload runs constructors and hooks, which must get the same random
     * numbers when it is repeated.
     */
    void seedReload(int revision) {
        world.sources().beginCommand(world.frame(), "reload " + revision);
    }

    /**
     * Runs the next frame with the recorded input and commands. Unlike {@link #tryToRepeatFrame}, it skips the recorded
     * reloads, and keeps the present code.
     */
    void followFrame(Predicate<Event.CommandRun> isLeftOut) {
        followCommands(isLeftOut);
        runFrame(timeline.input.at(world.frame()));
    }

    void followCommands(Predicate<Event.CommandRun> isLeftOut) {
        for (List<Event> events = timeline.eventsAfter(world.frame()); happened < events.size(); happened++) {
            if (events.get(happened) instanceof Event.CommandRun command && !isLeftOut.test(command)) {
                repeat(command);
            } else if (events.get(happened) instanceof Event.FilesRead read) {
                state.files.use(read.versions());
            }
        }
    }

    void runFrame(FrameInput input) {
        world.input().pending().replaceBy(input);
        outside.runFrame(() -> state.files.readingEachOnce(() -> world.runFrame(input.dt())));
        happened = 0;
    }

    <T> T runCommand(String line, Supplier<T> command) {
        world.sources().beginCommand(world.frame(), line);
        try {
            return command.get();
        } finally {
            world.sources().end();
        }
    }

    /**
     * Runs a recorded command again, and returns whether it succeeded. It may fail because its actor or field does not
     * exist at this frame or in this code, which is logged once.
     */
    boolean repeat(Event.CommandRun command) {
        boolean[] succeeded = {false};
        commandsRepeated++;
        outside.guard(() -> succeeded[0] = tryAgain(command));
        return succeeded[0];
    }

    private boolean tryAgain(Event.CommandRun command) {
        try {
            return runCommand(command.line(), () -> {
                command.again().run();
                return true;
            });
        } catch (MoltException refusal) {
            String message = "'" + Wording.shorten(command.lineToday().get()) + "' cannot be applied again at frame "
                    + world.frame() + ": " + refusal.getMessage();
            if (refusals.putIfAbsent(command.line(), message) == null) {
                world.log().warn(message);
            }
            return false;
        }
    }

    /**
     * Swaps the classes that must be initialized again, and returns the events that would repeat that; see {@link
     * FirstUses}.
     */
    List<Event> renewUndoneClasses() {
        return runCommand("fresh classes", code::renewUndoneClasses) ? List.of(new Event.FreshClasses()) : List.of();
    }

    private void reloadTo(int revision) {
        try {
            code.reloadTo(revision, this::seedReload);
        } finally {
            world.sources().end();
        }
    }
}
