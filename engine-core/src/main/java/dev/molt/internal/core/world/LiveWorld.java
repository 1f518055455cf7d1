package dev.molt.internal.core.world;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.World;
import dev.molt.hook.ActorIndex;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.Lifecycle;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.PoolRegistry;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.audio.LiveAudio;
import dev.molt.internal.core.chance.SeededSources;
import dev.molt.internal.core.input.LiveInput;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.livescene.WorldScenes;
import dev.molt.internal.core.livescene.WorldScope;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.storage.LiveStorage;
import dev.molt.internal.core.tick.Clock;
import dev.molt.internal.core.tick.LiveTicker;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The {@link World} that the scripts of one game see. It creates the world's parts, resets them, and passes each call
 * on to one of them. {@link FrameRunner} runs them in a frame.
 */
@Rewound
public final class LiveWorld implements ActorWorld {
    private final WorldContext context;
    private final Log log;
    private final CallCursor cursor = new CallCursor();
    private final ActorRegistry actors = new ActorRegistry();
    private final PoolRegistry pools = new PoolRegistry();
    private final Clock clock = new Clock();
    private final Faults faults;
    private final LiveTicker ticker;

    @NotCompared
    private final LiveInput input;

    private final View view;
    private final LiveWindow window;
    private final Lifecycle lifecycle;
    private final WorldScenes scenes;
    private final Random random;
    private final SeededSources sources = new SeededSources();
    private final LiveStorage storage;
    private final LiveAudio audio;
    private final AssetNotices assetNotices;

    private boolean pauseWanted;
    private boolean quitWanted;

    public LiveWorld(Project project, Settings settings, ScriptList scripts, Log log) {
        context = new WorldContext(project, settings, scripts);
        this.log = log;
        assetNotices = new AssetNotices(this, context.fileReads());
        random = new Random(settings.seed());
        storage = new LiveStorage(context.catchUp(), clock::frame, this::warn);
        faults = new Faults(log, cursor, this::quit);
        input = new LiveInput(settings.input().actions(), context.catchUp());
        view = new View(settings.width(), settings.height());
        window = new LiveWindow(context, view);
        ticker = new LiveTicker(faults);
        audio = new LiveAudio(project, log, context.catchUp(), ticker);
        lifecycle = new Lifecycle(actors, pools, faults, ticker, scripts);
        scenes = new WorldScenes(this, project, context.fileReads(), scripts, log);
        MemoryReserve.retakeIfRoomy();
    }

    /** Runs one frame. If the heap is too full for the game, it throws before the frame or in the middle of it. */
    public void runFrame(float unscaledDt) {
        FrameRunner.run(this, clock, unscaledDt);
    }

    /** Reads the settings again, and returns the clock and the random generator to their start. The actors stay. */
    public void restart() {
        setSettings(context.latestSettings());
        clock.reset();
        random.setSeed(context.settings().seed());
        quitWanted = false;
    }

    /** Stops every started component, then removes every actor. */
    public void clear() {
        MemoryReserve.releaseAllIfTight();
        lifecycle.destroyEverything();
        pools.clear();
        actors.clear();
        ticker.sweep();
        input.clear();
        window.clear();
        view.resetCamera();
        clock.reset();
        clock.setTimeScale(1);
        context.frameTimes().clear();
        context.drawTimes().clear();
        faults.worldCleared();
        scenes.clear();
        audio.clear();
        storage.beginAfresh();
        assetNotices.clear(context.catchUp());
        pauseWanted = false;
        quitWanted = false;
    }

    public void setSettings(Settings settings) {
        input.declare(settings.input().actions());
        context.setSettings(settings);
        window.resizeView();
    }

    /**
     * Gives the running game the newest actions from molt.json. A frame that is run again gets the actions that it had
     * when it first ran.
     */
    public void readActions() {
        input.declare(context.fileReads()
                .read(
                        "molt.json",
                        Actions.class,
                        () -> context.settings().input().actions()));
    }

    public boolean quitWanted() {
        return quitWanted;
    }

    @Override
    public LiveActor spawn(String name) {
        return actors.create(this, requireNonNull(name, "An actor needs a name"), actors.freshId());
    }

    @Override
    public Actor instantiate(String scene) {
        return instantiate(scene, root -> {});
    }

    @Override
    public Actor instantiate(String scene, Consumer<Actor> setUp) {
        return scenes.builder().instantiate(scene, root -> {}, setUp);
    }

    @Override
    public Actor instantiate(String scene, float x, float y) {
        return scenes.builder().instantiate(scene, root -> root.position().set(x, y), root -> {});
    }

    @Override
    public @Nullable Actor find(String name) {
        return actors.oldestNamed(name);
    }

    @Override
    public <T> @Nullable T first(Class<T> type) {
        return pools.first(type);
    }

    @Override
    public <T> List<T> all(Class<T> type) {
        return pools.all(type);
    }

    @Override
    public <T extends ActorIndex> T index(Class<T> type, Function<World, T> create) {
        return pools.indexes().current(this, type, create);
    }

    @Override
    public void loadScene(String scene) {
        scenes.loadAfterFrame(scene);
    }

    @Override
    public void setPaused(boolean paused) {
        pauseWanted = paused;
    }

    @Override
    public boolean paused() {
        return pauseWanted;
    }

    @Override
    public void quit() {
        quitWanted = true;
    }

    @Override
    public long frame() {
        return clock.frame();
    }

    @Override
    public double time() {
        return clock.time();
    }

    @Override
    public double timeScale() {
        return clock.timeScale();
    }

    @Override
    public void setTimeScale(double factor) {
        clock.setTimeScale(factor);
    }

    @Override
    public Random random() {
        return random;
    }

    @Override
    public Camera camera() {
        return view.camera;
    }

    @Override
    public Vector2fc viewSize() {
        return view.size;
    }

    @Override
    public LiveWindow window() {
        return window;
    }

    @Override
    public <T> T host(Class<T> type) {
        return context.hostObject(type);
    }

    @Override
    public byte[] asset(String name) {
        return context.fileReads()
                .read("assets/" + name, byte[].class, () -> context.project().readAsset(name));
    }

    @Override
    public LiveAudio audio() {
        return audio;
    }

    @Override
    public LiveStorage storage() {
        return storage;
    }

    @Override
    public void warn(String message) {
        if (assetNotices.changeLog().isNew(message)) {
            log.warn(message);
        }
    }

    @Override
    public boolean catchingUp() {
        return context.catchUp().isUnderWay();
    }

    public SeededSources sources() {
        return sources;
    }

    public AssetNotices assetNotices() {
        return assetNotices;
    }

    @Override
    public LiveTicker ticker() {
        return ticker;
    }

    @Override
    public LiveInput input() {
        return input;
    }

    public WorldContext context() {
        return context;
    }

    public WorldScenes scenes() {
        return scenes;
    }

    public Log log() {
        return log;
    }

    @Override
    public CallCursor cursor() {
        return cursor;
    }

    @Override
    public ActorRegistry actors() {
        return actors;
    }

    @Override
    public PoolRegistry pools() {
        return pools;
    }

    @Override
    public Faults faults() {
        return faults;
    }

    @Override
    public Lifecycle lifecycle() {
        return lifecycle;
    }

    @Override
    public WorldScope scope() {
        return scenes.capture().scope();
    }

    @Override
    public void readProperties(Slot slot, Component target, ObjectNode data, Set<String> leftAlone) {
        scenes.loader().readProperties(slot, target, data, leftAlone);
    }
}
