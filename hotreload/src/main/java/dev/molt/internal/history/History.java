package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector2fc;

/**
 * Records each play of a live project, and moves the game back and forth in that recording. Call it on the game thread,
 * unless a method says otherwise.
 */
public final class History {
    /**
     * The input and commands of a play from frame 0 to now. {@code commands} is keyed by the frame after which they
     * ran.
     */
    public record Recording(long seed, InputLog input, long frames, SortedMap<Long, List<String>> commands) {}

    private final LiveWorld world;
    private final PlayKeeper keeper;

    private History(LiveWorld world, PlayKeeper keeper) {
        this.world = world;
        this.keeper = keeper;
    }

    /**
     * Creates the project's history, and connects it to the session and the reloads. Call it before the first scene is
     * opened.
     */
    public static History attachTo(LiveProject project) {
        return new History(project.session().world(), PlayKeeper.attachTo(project));
    }

    /** See {@link PlayKeeper#scheduleSnapshotsWith}. */
    void scheduleSnapshotsWith(Function<Settings, SnapshotSchedule> factory) {
        keeper.scheduleSnapshotsWith(factory);
    }

    /** Sets the listener that is called as each frame begins. Safe on any thread. */
    public void onFrame(Runnable listener) {
        keeper.onFrame(listener);
    }

    /** Adds a listener that runs after each jump in time, including the jump back to the start of a loop. */
    public void onJump(Runnable listener) {
        keeper.onJump(listener);
    }

    /** Carries out a command that changes the world, and records it if it succeeds. */
    public <T> T command(Event.CommandRun command, Supplier<T> work) {
        return keeper.command(command, work);
    }

    /**
     * Prepares a rerun of this play. The caller must hold back reloads until the rerun is over. Any other change to the
     * world stops the rerun first.
     */
    public PlayRerun rerun() {
        return keeper.rerun();
    }

    /** The frame that the rerun under way is to reach, if there is one. Safe on any thread. */
    public OptionalLong rerunTarget() {
        return keeper.rerunTarget();
    }

    /** The class loaders of old code that snapshots still need. */
    public Set<ScriptLoader> loaders() {
        return keeper.loaders();
    }

    /** See {@link Recorder#mergeLatestInto}. */
    public boolean mergeLatestInto(Event.CommandRun earlier, Event.CommandRun merged) {
        RecordedPlay play = keeper.current();
        return play != null && play.recorder.mergeLatestInto(earlier, merged);
    }

    /**
     * Whether a {@code set} of this field should be passed to {@link #tune}. That is so while a loop is playing, and
     * for a field that is already tuned.
     */
    public boolean tunes(String field) {
        RecordedPlay play = keeper.current();
        return play != null && (play.loop() != null || play.travel.tuning.has(field));
    }

    /**
     * Makes a {@code set} survive jumps back in time, by running it again after each; see {@link Tuning}.
     *
     * @param toPresentValue makes a command that sets the field to the value that it has at the time of the call
     */
    public void tune(Event.CommandRun setting, Supplier<Event.CommandRun> toPresentValue) {
        RecordedPlay play = keeper.current();
        if (play != null) {
            play.travel.tuning.add(setting, toPresentValue);
            keeper.trail.refreshSoon();
        }
    }

    public void seek(long frame) {
        RecordedPlay present = playWithHistory();
        present.recorder.timeline.requireFrame(frame);
        boolean hadCommands = !present.travel.typedHere().isEmpty();
        present.seek(frame);
        if (hadCommands) {
            keeper.trail.refreshSoon();
        }
    }

    /**
     * Returns the frame that ran that many seconds before the present one. It may be older than the oldest frame that
     * the history can reach.
     */
    public long frameBefore(double seconds) {
        return playWithHistory()
                .recorder
                .timeline
                .input
                .frameBefore(world.frame(), seconds, world.context().settings().tickRate());
    }

    /**
     * Returns that frame, or a nearby one if a jump to it is sure to be refused. It serves jumps whose exact frame the
     * user has not chosen, such as a drag on the timeline.
     */
    public long nearestReachable(long frame) {
        RecordedPlay play = keeper.current();
        return play == null ? frame : play.recorder.timeline.nearestReachable(frame, world.frame());
    }

    /** Plays the recording from here in real time, and pauses at its end. */
    public void replay() {
        playWithHistory().replay();
    }

    public void loop(long from, long to) {
        RecordedPlay present = playWithHistory();
        present.startLoop(present.recorder.timeline.requireRange(from, to));
    }

    /** Stops looping. The recording then plays on to its end, instead of jumping back. */
    public void endLoop() {
        RecordedPlay play = keeper.current();
        if (play != null) {
            play.endLoop();
        }
    }

    /**
     * Shows an actor's trail, and returns its points: the actor's position in each frame of the range, under the newest
     * code. The trail is computed again after each save.
     */
    public List<Optional<Vector2fc>> showTrail(LiveActor actor, long from, long to) {
        RecordedPlay present = playWithHistory();
        return keeper.trail.show(actor, present.recorder.timeline.requireRange(from, to), present.travel);
    }

    public void hideTrail() {
        keeper.trail.clear();
    }

    /** The trail's points, each empty where the actor does not exist. Safe on any thread. */
    public List<Optional<Vector2fc>> trail() {
        return keeper.trail.points();
    }

    /**
     * Finds the latest frame, up to now, in which the probe's value changed. The result has that {@code frame}, the old
     * value as {@code from} and the new one as {@code to}. All three are null if it never changed.
     */
    public ObjectNode when(Supplier<JsonNode> probe) {
        ObjectNode result = Json.object().putNull("frame").putNull("from").putNull("to");
        playWithHistory().travel.lastChange(probe).ifPresent(found -> {
            result.put("frame", found.frame());
            result.set("from", found.from());
            result.set("to", found.to());
        });
        return result;
    }

    public Breakpoints breakpoints() {
        return keeper.breakpoints;
    }

    public TimelineView view() {
        RecordedPlay play = keeper.current();
        return play == null
                ? TimelineView.EMPTY
                : play.recorder.timeline.view(
                        rerunTarget().orElse(world.frame()), play.recorder.pending(), play.loop());
    }

    /**
     * The input and commands of this play up to the present frame. They are recorded even with {@code "history": 0}.
     */
    public Recording recording() {
        RecordedPlay play = keeper.current();
        if (play == null || world.frame() == 0) {
            throw new MoltException("No frame has been played. Type 'play' or 'step' first.");
        }
        Timeline timeline = play.recorder.timeline;
        return new Recording(
                world.sources().seed(), timeline.input, world.frame(), timeline.linesBefore(world.frame()));
    }

    private RecordedPlay playWithHistory() {
        keeper.stopRerun();
        RecordedPlay play = keeper.current();
        if (play == null) {
            throw new MoltException("The game is stopped, so it has no history. Type 'play' or 'step'.");
        } else if (!play.recorder.isEnabled() || play.recorder.timeline.first() < 0) {
            throw new MoltException(
                    world.context().settings().history() == 0
                            ? "History is off. Set \"history\" in molt.json to the seconds to keep."
                            : "There is no history just now, as memory ran short. The log says more.");
        }
        return play;
    }
}
