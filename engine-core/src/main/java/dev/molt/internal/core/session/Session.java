package dev.molt.internal.core.session;

import dev.molt.MoltException;
import dev.molt.host.Engine;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Files;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plays, pauses and stops one world. Tests and hosts reach it through a {@link SessionEngine}. */
public final class Session implements AutoCloseable {
    private final LiveWorld world;
    private final Mailbox mailbox = new Mailbox();
    private final RealInput realInput = new RealInput(this);
    private final SessionEvents events = new SessionEvents(this::stopAfterQuit);
    private final Pace pace = new Pace();
    private volatile PlayState state = PlayState.STOPPED;
    private SceneData sceneAtPlay = SceneData.EMPTY;

    private @Nullable Throwable failure;

    private Playback playback = Playback.LIVE;

    private long pauses;
    private volatile boolean closed;

    public Session(LiveWorld world) {
        this.world = world;
        world.context().previewClock().follow(() -> state == PlayState.STOPPED);
    }

    public LiveWorld world() {
        return world;
    }

    /** The one way for other threads to reach the world. */
    public Mailbox mailbox() {
        return mailbox;
    }

    public RealInput realInput() {
        return realInput;
    }

    /** Returns whether the game is stopped, playing or paused. Any thread may call this. */
    public PlayState state() {
        return state;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Seconds per frame at the project's tick rate. */
    public float dt() {
        return (float) (1.0 / world.context().settings().tickRate());
    }

    public void setPlayback(Playback newer) {
        playback = newer;
    }

    public Pace pace() {
        return pace;
    }

    public SessionEvents events() {
        return events;
    }

    /**
     * Returns how often {@link #pause} has been called. A {@code step} of many frames watches this count, and ends
     * early if it changes.
     */
    public long pauses() {
        return pauses;
    }

    /** Returns the scene as it was when play began, which {@link #stop} will rebuild. */
    public SceneData sceneAtPlay() {
        return sceneAtPlay;
    }

    /**
     * Transforms the scene data that {@link #stop} or {@link #open} will build the world from. It is used to update the
     * names in that data after a script or field has been renamed.
     */
    public void migrateScene(UnaryOperator<SceneData> migration) {
        sceneAtPlay = migration.apply(sceneAtPlay);
    }

    /**
     * From now on, a script's first exception is rethrown to this session's caller at the end of the frame, so that a
     * test fails.
     */
    void passFailuresOn() {
        world.faults().observe(thrown -> failure = failure == null ? thrown : failure);
    }

    /**
     * Opens the scene that molt.json names. A missing file is an error, except for the default scene, {@code main}: the
     * world then stays empty.
     */
    public void openFirstScene() {
        String scene = world.context().settings().scene();
        if (!scene.equals(Settings.DEFAULT.scene())
                || Files.exists(world.context().project().scene(scene))) {
            open(world.scenes().read(scene));
        }
    }

    /** Stops play, and replaces every actor by the scene's, made from fresh classes. */
    public void open(SceneData scene) {
        requireOutsideFrame();
        playback.beforeClear();
        state = PlayState.STOPPED;
        sceneAtPlay = SceneData.EMPTY;
        if (!world.catchingUp()) {
            realInput.forgetKeys();
        }
        world.clear();
        // This seeds all random generators again. The scene's onCreated hooks then get the same numbers as they will
        // when a replay of this play runs in a new engine.
        world.restart();
        playback.beforeScene();
        // renew() loads fresh script classes. If that applies a pending edit which renames fields, it calls
        // migrateScene, which updates the names in sceneAtPlay. So keep the new scene in that field during the call.
        sceneAtPlay = scene;
        world.context().scripts().renew();
        SceneData migrated = sceneAtPlay;
        sceneAtPlay = SceneData.EMPTY;
        world.sources().beginScene();
        try {
            world.scenes().builder().build(migrated);
        } finally {
            world.sources().end();
        }
        throwFailure();
    }

    /**
     * Returns an action that restores the present play state, scene and settings. The caller restores the world itself.
     */
    public Runnable stateRestorer() {
        PlayState stateNow = state;
        SceneData sceneNow = sceneAtPlay;
        Settings settingsNow = world.context().settings();
        return () -> {
            state = stateNow;
            sceneAtPlay = sceneNow;
            world.setSettings(settingsNow);
        };
    }

    /** See {@link Engine#play}. */
    public void play() {
        resume();
        takeOver();
    }

    /**
     * Begins or continues play. After a jump back in time, it follows the recording, whereas {@link #play} discards the
     * rest of it.
     */
    public void resume() {
        requireOutsideFrame();
        if (state == PlayState.STOPPED) {
            // An earlier play may have used up the reserve. Try again here, as one of its threads or the JIT may still
            // have held that play's memory when the scene was built.
            MemoryReserve.retake();
            sceneAtPlay = world.scenes().capture().scene();
            world.restart();
            realInput.restorePads();
            playback.playBegan();
        }
        state = PlayState.PLAYING;
    }

    /** See {@link Engine#pause}. */
    public void pause() {
        pauses++;
        if (state == PlayState.PLAYING) {
            state = PlayState.PAUSED;
            publishSound();
        }
    }

    /** See {@link Engine#tick}. */
    public void tick(float dt) {
        if (!(dt >= 0) || Float.isInfinite(dt)) {
            throw new MoltException("dt is " + dt + ". It must be a number of seconds, zero or more.");
        }
        deliver();
        if (state == PlayState.PLAYING) {
            int frames = pace.framesForTick();
            for (int i = 0; i < frames && state == PlayState.PLAYING; i++) {
                runFrame(dt);
            }
        }
    }

    /** Runs one frame, even if the session is paused. */
    public void runFrame(float dt) {
        world.input().pending().setWindow(world.window().realState());
        runPendingFrame(dt);
    }

    /** Runs one frame with the recorded input and {@code dt}, in place of the user's live input. */
    public void runFrame(FrameInput recorded) {
        world.input().pending().replaceBy(recorded);
        runPendingFrame(recorded.dt());
    }

    private void runPendingFrame(float dt) {
        playback.runFrame(world, dt);
        publishSound();
        events.redraw();
        throwFailure();
        if (world.quitWanted()) {
            events.quit();
        }
    }

    /** See {@link Engine#step}. */
    public void step(int frames) {
        if (frames < 0) {
            throw new MoltException("Cannot step " + frames + " frames. Give zero or more.");
        }
        play();
        for (int i = 0; i < frames && state == PlayState.PLAYING; i++) {
            deliver();
            if (state == PlayState.PLAYING) {
                runFrame(dt());
            }
        }
    }

    /** See {@link Engine#stop}. */
    public void stop() {
        if (state != PlayState.STOPPED) {
            open(sceneAtPlay);
            events.stopped();
        }
    }

    /**
     * Applies a change that a saved file has caused, and records it for the history. See {@link Playback#fileChanged}.
     */
    public void applyFileChange(String subject, Runnable change) {
        playback.fileChanged(subject, change);
        events.redraw();
    }

    /** See {@link Playback#filesSaved}. */
    public void noteSavedFiles() {
        playback.filesSaved();
    }

    /** Calls the components' {@code draw}, but paints nothing. */
    public void draw(DryRun dryRun) {
        dryRun.draw();
        throwFailure();
    }

    @Override
    public void close() {
        if (!closed) {
            requireOutsideFrame();
            playback.beforeClear();
            closed = true;
            state = PlayState.STOPPED;
            mailbox.close();
            world.clear();
            world.audio().close();
            throwFailure();
        }
    }

    /** Sends the queued sound commands to the mixer. While the game is not playing, the mixer holds its sounds. */
    void publishSound() {
        world.audio().publish(state == PlayState.PLAYING);
    }

    /**
     * Switches from a recording to live input. Returns whether a recording was being followed, even if that had reached
     * its end.
     */
    boolean takeOver() {
        boolean followed = playback.takeOver();
        if (followed) {
            // Go back to the real keys. Otherwise a key that was held at this point of the recording would never be
            // released.
            realInput.restore();
        }
        return followed;
    }

    private void deliver() {
        requireOutsideFrame();
        mailbox.deliver();
        if (state != PlayState.PLAYING) {
            publishSound();
        }
    }

    private void stopAfterQuit() {
        world.log().info("The game ended play after " + Wording.count(world.frame(), "frame") + ".");
        stop();
    }

    void throwFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw Reflect.rethrow(thrown);
        }
    }

    void requireOutsideFrame() {
        if (closed || world.cursor().depth() > 0) {
            throw new IllegalStateException(
                    closed ? "This engine is closed." : "A script cannot drive its own engine.");
        }
    }
}
