package dev.molt.internal.core.session;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.hook.AssetListener;
import dev.molt.host.Engine;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.edit.InstanceUpdate;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.render.Painter;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine behind {@link Engine}: one world, and whether it is being played. */
public final class Session implements Engine {
    private final LiveWorld world;
    private final Painter painter;
    private final Mailbox mailbox = new Mailbox();
    private final RealInput realInput = new RealInput(this);
    private final List<Runnable> rebuildListeners = new ArrayList<>();
    private volatile PlayState state = PlayState.STOPPED;
    private SceneData sceneAtPlay = SceneData.EMPTY;
    private Runnable onQuit = this::stopAfterQuit;
    private volatile Runnable afterFrame = () -> {};
    private @Nullable Throwable failure;
    private @Nullable SettingsFile settingsFile;
    private Playback playback = Playback.LIVE;
    private AssetListener assetListener = name -> {};
    private double speed = 1;

    /** The part of a frame that ticks have earned at the present speed, and not yet run. */
    private double framesDue;

    private long pauses;
    private boolean closed;

    public Session(LiveWorld world) {
        this.world = world;
        painter = new Painter(world);
    }

    @Override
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

    /** May be read on any thread. */
    public PlayState state() {
        return state;
    }

    /** Seconds per frame at the project's tick rate. */
    public float dt() {
        return (float) (1.0 / world.settings().tickRate());
    }

    public void setPlayback(Playback newer) {
        playback = newer;
    }

    /** How many times as fast as real time frames follow each other. */
    public double speed() {
        return speed;
    }

    public void setSpeed(double factor) {
        speed = factor;
        framesDue = 0;
    }

    /** How often {@link #pause} has been called. A run of steps ends when that changes. */
    public long pauses() {
        return pauses;
    }

    /** What {@link #stop} will rebuild. */
    public SceneData sceneAtPlay() {
        return sceneAtPlay;
    }

    /** Runs after each stop, once the scene has been rebuilt. */
    public void afterRebuild(Runnable listener) {
        rebuildListeners.add(listener);
    }

    /** Runs after each frame; it may be set from any thread. */
    public void afterFrame(Runnable action) {
        afterFrame = action;
    }

    /** What {@code world.quit()} leads to, in place of a stop. */
    public void onQuit(Runnable action) {
        onQuit = action;
    }

    /** The listener hears of each changed asset once, before the scripts do. */
    public void onAssetChanged(AssetListener listener) {
        assetListener = listener;
    }

    /** Has the file read again whenever play begins or a scene is built. */
    public void follow(SettingsFile file) {
        settingsFile = file;
    }

    /** Has the first thing that a script throws thrown on to this session's caller, once the world is in order again. */
    void passFailuresOn() {
        world.faults().observe(thrown -> failure = failure == null ? thrown : failure);
    }

    /** Opens the scene of that name, or refuses it. */
    public void open(String scene) {
        open(world.prefabs().accept(world.sceneCache().read(scene).file()));
    }

    /** Opens the scene that the settings name. Only the default one may be missing. */
    public void openFirstScene() {
        String scene = world.settings().scene();
        if (!scene.equals(Settings.DEFAULT.scene())
                || Files.exists(world.project().scene(scene))) {
            open(scene);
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
        refreshSettings();
        // A replay builds the scene in a new engine, so what the last play and its last hooks drew must not count.
        playback.beforeScene();
        world.random().setSeed(world.settings().seed());
        world.scripts().renew();
        world.builder().build(scene);
        throwFailure();
    }

    /** Returns what puts back the state, the scene and the settings of the present play. The world is for the caller to restore. */
    public Runnable wayBack() {
        PlayState stateNow = state;
        SceneData sceneNow = sceneAtPlay;
        Settings settingsNow = world.settings();
        return () -> {
            state = stateNow;
            sceneAtPlay = sceneNow;
            world.setSettings(settingsNow);
        };
    }

    @Override
    public void play() {
        resume();
        takeOver();
    }

    /** Begins play or goes on with it. In the past, it follows the recording. */
    public void resume() {
        requireOutsideFrame();
        if (state == PlayState.STOPPED) {
            sceneAtPlay = world.capture().scene();
            refreshSettings();
            world.beginPlay();
            playback.playBegan();
        }
        state = PlayState.PLAYING;
    }

    @Override
    public void pause() {
        pauses++;
        if (state == PlayState.PLAYING) {
            state = PlayState.PAUSED;
            publishSound();
        }
    }

    @Override
    public void tick(float dt) {
        if (!(dt >= 0) || Float.isInfinite(dt)) {
            throw new MoltException("dt is " + dt + ". It must be a number of seconds, zero or more.");
        }
        deliver();
        if (state == PlayState.PLAYING) {
            double due = framesDue + speed;
            int frames = (int) (due + 1e-9);
            framesDue = due - frames;
            for (int i = 0; i < frames && state == PlayState.PLAYING; i++) {
                runFrame(dt);
            }
        }
    }

    /** One frame, whether playing or paused. */
    public void runFrame(float dt) {
        playback.runFrame(world, dt);
        publishSound();
        afterFrame.run();
        throwFailure();
        if (world.quitWanted()) {
            onQuit.run();
        }
    }

    @Override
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

    @Override
    public void stop() {
        if (state != PlayState.STOPPED) {
            open(sceneAtPlay);
            rebuildListeners.forEach(Runnable::run);
            followPrefabs();
        }
    }

    /** Takes in that these files in assets/ have changed. */
    public void assetsChanged(Collection<String> names) {
        names.forEach(assetListener::onAssetChanged);
        world.assetNotices().news().add(names);
        world.audio().assetsChanged();
        followAssets();
    }

    /** Has the scripts hear of the assets that have changed since the present frame was first played. */
    public void followAssets() {
        if (world.assetNotices().isDue()) {
            playback.fileChanged("assets", world.assetNotices()::tell);
            redraw();
        }
    }

    /** Brings the instances up to their prefabs' files. Its cost grows with the world, even if nothing has changed. */
    public void followPrefabs() {
        InstanceUpdate update = new InstanceUpdate(world, state != PlayState.STOPPED);
        if (!update.isDue()) {
            return;
        } else if (state != PlayState.STOPPED) {
            playback.fileChanged("prefabs", () -> new InstanceUpdate(world, true).run());
        } else if (update.changesOnlyValues()) {
            update.run();
        } else {
            open(world.prefabs().expand(world.capture().scene(), world.actors()::freshId));
        }
        redraw();
    }

    @Override
    public void key(String name, boolean down) {
        // A name that is refused must not drop the recording.
        world.input().down(name);
        takeOver();
        world.input().set(name, down);
    }

    @Override
    public void mouse(float x, float y) {
        realInput.moveMouse(x, y);
    }

    @Override
    public void draw(RenderBackend<?> backend) {
        requireOutsideFrame();
        painter.draw(requireNonNull(backend, "backend"));
        throwFailure();
    }

    /** Has the views show the world as it is now, after a change that no frame made. */
    public void redraw() {
        afterFrame.run();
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

    /** Has what the scripts have asked for heard, or held if the game is not playing. */
    void publishSound() {
        world.audio().publish(state == PlayState.PLAYING);
    }

    /** Says whether the game was following a recording, even if it has reached its end. */
    boolean takeOver() {
        boolean followed = playback.takeOver();
        if (followed) {
            // A key that was held at this point of the recording would never be released.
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

    private void refreshSettings() {
        if (settingsFile != null) {
            world.setSettings(settingsFile.reread());
        }
    }

    private void stopAfterQuit() {
        world.log().info("The game ended play after " + Wording.count(world.frame(), "frame") + ".");
        stop();
    }

    private void throwFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw Reflect.rethrow(thrown);
        }
    }

    private void requireOutsideFrame() {
        if (closed || world.cursor().depth() > 0) {
            throw new IllegalStateException(
                    closed ? "This engine is closed." : "A script cannot drive its own engine.");
        }
    }
}
