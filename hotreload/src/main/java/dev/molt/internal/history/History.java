package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.chance.ClockLog;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Playback;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.ReloadPipeline;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Records each play of a live project, and moves the game back and forth in that recording. Call it on the game thread,
 * unless a method says otherwise.
 */
public final class History implements Playback {
    /**
     * The input and commands of a play from frame 0 to now. {@code commands} is keyed by the frame after which they
     * ran.
     */
    public record Recording(long seed, InputLog input, long frames, SortedMap<Long, List<String>> commands) {}

    private final Session session;
    private final LiveWorld world;
    private final CodeSwitch code;
    private final ReloadPipeline pipeline;

    private final Breakpoints breakpoints;
    private final List<Runnable> jumpListeners = new ArrayList<>();
    private final Trail trail;

    private volatile Runnable frameListener = () -> {};

    private GameState state;
    private Function<Settings, SnapshotSchedule> schedules =
            settings -> new SnapshotSchedule(settings.history(), settings.tickRate());

    /** The rerun under way, if any. It drives the world meanwhile, and {@link #play} is the play that it repeats. */
    private volatile @Nullable PlayRerun rerun;

    /** Null while the game is stopped. */
    private @Nullable RecordedPlay play;

    private History(LiveProject project) {
        session = project.session();
        world = session.world();
        pipeline = project.pipeline();
        code = pipeline.codeSwitch();
        state = new GameState(world, pipeline);
        seedNewPlay();
        breakpoints = new Breakpoints(world);
        trail = new Trail(session);
    }

    /**
     * Creates the project's history, and connects it to the session and the reloads. Call it before the first scene is
     * opened.
     */
    public static History attachTo(LiveProject project) {
        History history = new History(project);
        project.session().setPlayback(history);
        project.session().world().context().fileReads().interceptWith(history::readFile);
        project.pipeline().beforeSave(history::beforeSave);
        project.pipeline().afterSave(history::afterSave);
        project.pipeline().afterFailedSave(history::noteUnrecordedChange);
        project.scripts().current().platform().initializationListeners().add(history::classInitialized);
        return history;
    }

    @Override
    public void beforeClear() {
        stopRerun();
    }

    @Override
    public void beforeScene() {
        if (rerun == null) {
            play = null;
            trail.clear();
            state.firstUses.clear();
            state.files.clear();
            seedNewPlay();
        }
    }

    @Override
    public void playBegan() {
        if (rerun == null) {
            play = newPlay(state);
            breakpoints.rearm();
        }
    }

    @Override
    public void runFrame(LiveWorld ofTheSession, float dt) {
        stopRerun();
        frameListener.run();
        requireNonNull(play).runFrame(dt);
    }

    @Override
    public boolean takeOver() {
        return play != null && rerun == null && play.takeOver();
    }

    @Override
    public void fileChanged(String subject, Runnable change) {
        // A rerun applies changed files itself, when it ends.
        if (rerun == null && play != null && world.catchingUp()) {
            // This is for a trail, which leaves the recording as it is.
            play.recorder.navigator.repeat(Event.CommandRun.forSavedFile(subject, change));
        } else if (rerun == null) {
            command(Event.CommandRun.forSavedFile("the change of " + subject, change), () -> {
                change.run();
                return true;
            });
        }
    }

    @Override
    public void filesSaved() {
        trail.refreshSoon();
    }

    /**
     * Sets how later plays decide when to take a snapshot. The default schedule depends on measured times, so no two
     * plays get their snapshots at the same frames.
     */
    void scheduleSnapshotsWith(Function<Settings, SnapshotSchedule> factory) {
        schedules = factory;
    }

    /** Sets the listener that is called as each frame begins. Safe on any thread. */
    public void onFrame(Runnable listener) {
        frameListener = listener;
    }

    /** Adds a listener that runs after each jump in time, including the jump back to the start of a loop. */
    public void onJump(Runnable listener) {
        jumpListeners.add(listener);
    }

    /** Carries out a command that changes the world, and records it if it succeeds. */
    public <T> T command(Event.CommandRun command, Supplier<T> work) {
        stopRerun();
        return play == null ? work.get() : play.command(command, work, trail::refreshSoon);
    }

    /** See {@link Recorder#mergeLatestInto}. */
    public boolean mergeLatestInto(Event.CommandRun earlier, Event.CommandRun merged) {
        return play != null && play.recorder.mergeLatestInto(earlier, merged);
    }

    /**
     * Whether a {@code set} of this field should be passed to {@link #tune}. That is so while a loop is playing, and
     * for a field that is already tuned.
     */
    public boolean tunes(String field) {
        return play != null && (play.loop() != null || play.travel.tuning.has(field));
    }

    /**
     * Makes a {@code set} survive jumps back in time, by running it again after each; see {@link Tuning}.
     *
     * @param toPresentValue makes a command that sets the field to the value that it has at the time of the call
     */
    public void tune(Event.CommandRun setting, Supplier<Event.CommandRun> toPresentValue) {
        if (play != null) {
            play.travel.tuning.add(setting, toPresentValue);
            trail.refreshSoon();
        }
    }

    public void seek(long frame) {
        RecordedPlay present = playWithHistory();
        present.recorder.timeline.requireFrame(frame);
        boolean hadCommands = !present.travel.typedHere().isEmpty();
        present.seek(frame);
        if (hadCommands) {
            trail.refreshSoon();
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
     * Prepares a rerun of this play. The caller must hold back reloads until the rerun is over. Any other change to the
     * world stops the rerun first.
     */
    public PlayRerun rerun() {
        stopRerun();
        if (play == null) {
            throw new MoltException("The game is stopped, so there is no play to run again. Type 'play' or 'step'.");
        }
        PlayRerun prepared = new PlayRerun(session, pipeline, play, this::newPlay, this::afterRerun);
        rerun = prepared;
        return prepared;
    }

    /** The frame that the rerun under way is to reach, if there is one. Safe on any thread. */
    public OptionalLong rerunTarget() {
        PlayRerun underWay = rerun;
        return underWay == null ? OptionalLong.empty() : OptionalLong.of(underWay.frames());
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
        return trail.show(actor, present.recorder.timeline.requireRange(from, to), present.travel);
    }

    public void hideTrail() {
        trail.clear();
    }

    /** The trail's points, each empty where the actor does not exist. Safe on any thread. */
    public List<Optional<Vector2fc>> trail() {
        return trail.points();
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
        return breakpoints;
    }

    public TimelineView view() {
        return play == null
                ? TimelineView.EMPTY
                : play.recorder.timeline.view(
                        rerunTarget().orElse(world.frame()), play.recorder.pending(), play.loop());
    }

    /**
     * The input and commands of this play up to the present frame. They are recorded even with {@code "history": 0}.
     */
    public Recording recording() {
        if (play == null || world.frame() == 0) {
            throw new MoltException("No frame has been played. Type 'play' or 'step' first.");
        }
        Timeline timeline = play.recorder.timeline;
        return new Recording(
                world.sources().seed(), timeline.input, world.frame(), timeline.linesBefore(world.frame()));
    }

    /** The class loaders of old code that snapshots still need. */
    public Set<ScriptLoader> loaders() {
        Set<ScriptLoader> loaders = new HashSet<>();
        if (play != null) {
            loaders.addAll(play.recorder.loaders());
            loaders.addAll(play.travel.loaders());
            loaders.addAll(state.firstUses.loaders());
        }
        loaders.removeAll(code.current().files().values());
        return loaders;
    }

    private void seedNewPlay() {
        // The watch must be there before the scene is built, as onCreated may start a thread.
        OutsideWatch.ofThisThread();
        Settings settings = world.context().settings();
        world.sources().repeat(new Random().nextLong(), new ClockLog(settings.tickRate()));
        if (settings.history() > 0) {
            world.sources().repeatLibraryClock(new ClockLog(settings.tickRate()));
        }
    }

    private RecordedPlay newPlay(GameState snapshots) {
        Recorder recorder = new Recorder(
                world, code, snapshots, schedules.apply(world.context().settings()));
        if (recorder.isEnabled()) {
            recorder.keepMoment();
        }
        return new RecordedPlay(
                session, recorder, new TimeTravel(session, code, recorder), breakpoints, this::afterJump);
    }

    private void stopRerun() {
        PlayRerun underWay = rerun;
        if (underWay != null) {
            underWay.stop();
        }
    }

    private void afterRerun(RecordedPlay goingOn) {
        GameState ofTheRerun = requireNonNull(rerun).state;
        rerun = null;
        if (goingOn == play) {
            showRestoredWorld();
        } else {
            play = goingOn;
            state = ofTheRerun;
            trail.clear();
            afterJump();
        }
    }

    private void afterJump() {
        showRestoredWorld();
        jumpListeners.forEach(Runnable::run);
    }

    private void showRestoredWorld() {
        session.world().audio().afterJump();
        SavedFiles.applyAfterJump(session);
        breakpoints.rearm();
        session.events().redraw();
    }

    private Object readFile(String name, Supplier<?> newest) {
        GameState recording = recordingState();
        return recording == null ? newest.get() : recording.files.read(name, newest);
    }

    private void beforeSave() {
        if (play != null) {
            play.recorder.beginEvent();
            play.recorder.navigator.seedReload(code.newestRevision() + 1);
        }
    }

    private void afterSave() {
        world.sources().end();
        if (play != null && play.recorder.isEnabled()) {
            play.recorder.endEvent(new Event.Reload(code.newestRevision()));
            trail.refreshSoon();
        }
        breakpoints.rearm();
    }

    private void noteUnrecordedChange() {
        if (play != null) {
            play.recorder.noteUnrecordedChange();
        }
    }

    private void classInitialized(Class<?> type) {
        GameState recording = recordingState();
        if (recording != null) {
            recording.firstUses.note(type);
        }
    }

    /** The state of the play that is being recorded. It is null if none is, and on other threads than the game's. */
    private @Nullable GameState recordingState() {
        PlayRerun underWay = rerun;
        if (Thread.currentThread() != world.cursor().thread()) {
            return null;
        } else if (underWay != null) {
            return underWay.state;
        }
        return play != null && play.recorder.isEnabled() ? state : null;
    }

    private RecordedPlay playWithHistory() {
        stopRerun();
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
