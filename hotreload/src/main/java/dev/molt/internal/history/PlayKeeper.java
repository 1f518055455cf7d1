package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.chance.ClockLog;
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
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the play that is being recorded, and replaces it when the game is stopped, started or run again. It tells that
 * play what happens in the session and in the reloader. {@link History} is its front, and documents the methods that
 * both have.
 */
final class PlayKeeper implements Playback {
    final Breakpoints breakpoints;
    final Trail trail;

    private final Session session;
    private final LiveWorld world;
    private final CodeSwitch code;
    private final ReloadPipeline pipeline;

    private final List<Runnable> jumpListeners = new ArrayList<>();

    private volatile Runnable frameListener = () -> {};

    private GameState state;
    private Function<Settings, SnapshotSchedule> schedules =
            settings -> new SnapshotSchedule(settings.history(), settings.tickRate());

    /** The rerun under way, if any. It drives the world meanwhile, and {@link #play} is the play that it repeats. */
    private volatile @Nullable PlayRerun rerun;

    /** Null while the game is stopped. */
    private @Nullable RecordedPlay play;

    private PlayKeeper(LiveProject project) {
        session = project.session();
        world = session.world();
        pipeline = project.pipeline();
        code = pipeline.codeSwitch();
        state = new GameState(world, pipeline);
        seedNewPlay();
        breakpoints = new Breakpoints(world);
        trail = new Trail(session);
    }

    /** Creates a keeper, and connects it to the project's session and reloads. */
    static PlayKeeper attachTo(LiveProject project) {
        PlayKeeper keeper = new PlayKeeper(project);
        project.session().setPlayback(keeper);
        project.session().world().context().fileReads().interceptWith(keeper::readFile);
        project.pipeline().beforeSave(keeper::beforeSave);
        project.pipeline().afterSave(keeper::afterSave);
        project.pipeline().afterFailedSave(keeper::noteUnrecordedChange);
        project.scripts().current().platform().initializationListeners().add(keeper::classInitialized);
        return keeper;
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
            // A trail is being computed, which must leave the recording as it is. So apply the change without recording
            // it.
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

    void onFrame(Runnable listener) {
        frameListener = listener;
    }

    void onJump(Runnable listener) {
        jumpListeners.add(listener);
    }

    <T> T command(Event.CommandRun command, Supplier<T> work) {
        stopRerun();
        return play == null ? work.get() : play.command(command, work, trail::refreshSoon);
    }

    PlayRerun rerun() {
        stopRerun();
        if (play == null) {
            throw new MoltException("The game is stopped, so there is no play to run again. Type 'play' or 'step'.");
        }
        PlayRerun prepared = new PlayRerun(session, pipeline, play, this::newPlay, this::afterRerun);
        rerun = prepared;
        return prepared;
    }

    OptionalLong rerunTarget() {
        PlayRerun underWay = rerun;
        return underWay == null ? OptionalLong.empty() : OptionalLong.of(underWay.frames());
    }

    Set<ScriptLoader> loaders() {
        Set<ScriptLoader> loaders = new HashSet<>();
        if (play != null) {
            loaders.addAll(play.recorder.loaders());
            loaders.addAll(play.travel.loaders());
            loaders.addAll(state.firstUses.loaders());
        }
        loaders.removeAll(code.current().files().values());
        return loaders;
    }

    /** The play under way, or null while the game is stopped. During a rerun, it is the play that is repeated. */
    @Nullable
    RecordedPlay current() {
        return play;
    }

    /** Ends the rerun under way, if there is one. */
    void stopRerun() {
        PlayRerun underWay = rerun;
        if (underWay != null) {
            underWay.stop();
        }
    }

    private void seedNewPlay() {
        // Start watching this thread's calls to the outside before the scene is built, as onCreated may start a thread.
        OutsideWatch.ofThisThread().beginPlay();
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
}
