package dev.molt.internal.core.world;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.World;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.Actors;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.Lifecycle;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pools;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.audio.LiveAudio;
import dev.molt.internal.core.input.LiveInput;
import dev.molt.internal.core.livescene.ComponentLoader;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.livescene.SceneCapture;
import dev.molt.internal.core.livescene.WorldScope;
import dev.molt.internal.core.prefab.Prefabs;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.LoadedScene;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.CatchUp;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.storage.LiveStorage;
import dev.molt.internal.core.tick.Clock;
import dev.molt.internal.core.tick.LiveTicker;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The world behind {@link World}. It wires the parts together, and {@link #runFrame} calls them in order. */
@Rewound
public final class LiveWorld implements ActorWorld {
    private final Project project;
    @NotRewound
    private volatile Settings settings;
    private final ScriptList scripts;
    private final Log log;
    private final CallCursor cursor = new CallCursor();
    private final Actors actors = new Actors();
    private final Pools pools = new Pools();
    private final Clock clock = new Clock();
    private final Faults faults;
    private final LiveTicker ticker;
    @NotCompared
    private final LiveInput input = new LiveInput();
    private final FrameTimes frameTimes = new FrameTimes();
    private final View view;
    private final Lifecycle lifecycle;
    private final SceneCache sceneCache;
    private final ComponentLoader loader;
    private final SceneBuilder builder;
    private final SceneCapture capture;
    private final Random random;
    private final CatchUp catchUp = new CatchUp();
    private final LiveStorage storage = new LiveStorage(catchUp);
    private final LiveAudio audio;
    private final AssetNotices assetNotices = new AssetNotices(this);

    private final Prefabs prefabs;
    private final List<LoadedScene> loadedScenes = new ArrayList<>();
    private @Nullable Prefab nextScene;
    @NotRewound
    private List<Object> hostObjects = List.of();
    private boolean pauseWanted;
    private boolean quitWanted;

    public LiveWorld(Project project, Settings settings, ScriptList scripts, Log log) {
        this.project = project;
        this.settings = settings;
        this.scripts = scripts;
        this.log = log;
        random = new Random(settings.seed());
        audio = new LiveAudio(project, log, catchUp);
        faults = new Faults(log, cursor, this::quit);
        view = new View(settings.width(), settings.height());
        ticker = new LiveTicker(faults);
        lifecycle = new Lifecycle(actors, pools, faults, ticker, scripts);
        capture = new SceneCapture(actors, faults, scripts, log);
        sceneCache = new SceneCache(project);
        loader = new ComponentLoader(actors, faults, capture, scripts, log);
        prefabs = new Prefabs(sceneCache, scripts, log);
        builder = new SceneBuilder(this, loader, capture, scripts, prefabs);
        MemoryReserve.retakeIfRoomy();
    }

    /** Runs one frame. A heap that is too full for the game refuses the frame, or ends it early, with a throw. */
    public void runFrame(float unscaledDt) {
        long began = System.nanoTime();
        boolean paused = pauseWanted;
        faults.retakeHeadroomIfDue();
        MemoryReserve.require();
        input.beginFrame(view.camera);
        float dt = clock.beginFrame(unscaledDt);
        try {
            faults.setInFrame(true);
            lifecycle.beginFrame();
            lifecycle.startNewComponents(paused);
            pools.run(Hook.UPDATE, dt, paused, faults);
            ticker.broadcast(clock.frameSeconds(), dt, paused);
            pools.run(Hook.LATE_UPDATE, dt, paused, faults);
        } finally {
            faults.setInFrame(false);
            lifecycle.endFrame();
        }
        clock.endFrame(paused);
        if (nextScene != null) {
            Prefab scene = nextScene;
            nextScene = null;
            lifecycle.destroyScene();
            builder.load(scene, loadedScenes::add);
        }
        frameTimes.add(System.nanoTime() - began);
    }

    public void beginPlay() {
        clock.reset();
        random.setSeed(settings.seed());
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
        view.resetCamera();
        clock.reset();
        clock.setTimeScale(1);
        frameTimes.clear();
        faults.worldCleared();
        loadedScenes.clear();
        audio.clear();
        storage.beginAfresh();
        assetNotices.clear(catchUp);
        nextScene = null;
        pauseWanted = false;
        quitWanted = false;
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
        return builder.instantiate(scene, root -> {}, root -> {});
    }

    @Override
    public Actor instantiate(String scene, Consumer<Actor> setUp) {
        return builder.instantiate(scene, root -> {}, setUp);
    }

    @Override
    public Actor instantiate(String scene, float x, float y) {
        return builder.instantiate(scene, root -> root.position().set(x, y), root -> {});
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
    public void loadScene(String scene) {
        nextScene = prefabs.get(scene);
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
    public <T> T host(Class<T> type) {
        for (Object candidate : hostObjects) {
            if (type.isInstance(candidate)) {
                return type.cast(candidate);
            }
        }
        throw new MoltException("No host game has given this world a " + type.getSimpleName()
                + ". Pass one to HotReload.open or Engine.openBuilt.");
    }

    public List<Object> hostObjects() {
        return hostObjects;
    }

    public void setHostObjects(List<Object> objects) {
        hostObjects = objects;
    }

    @Override
    public byte[] asset(String name) {
        return project.readAsset(name);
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
        if (assetNotices.news().isNew(message)) {
            log.warn(message);
        }
    }

    @Override
    public boolean catchingUp() {
        return catchUp.isUnderWay();
    }

    public CatchUp catchUp() {
        return catchUp;
    }

    public AssetNotices assetNotices() {
        return assetNotices;
    }

    /** What holds script objects besides the components, and so must be updated by a reload. */
    public List<Object> otherRoots() {
        ticker.sweep();
        return Stream.concat(ticker.jobs().stream(), hostObjects.stream()).toList();
    }

    @Override
    public LiveTicker ticker() {
        return ticker;
    }

    @Override
    public LiveInput input() {
        return input;
    }

    public FrameTimes frameTimes() {
        return frameTimes;
    }

    public Project project() {
        return project;
    }

    public Settings settings() {
        return settings;
    }

    public void setSettings(Settings next) {
        view.resize(next.width(), next.height());
        settings = next;
    }

    public ScriptList scripts() {
        return scripts;
    }

    public Log log() {
        return log;
    }

    @Override
    public CallCursor cursor() {
        return cursor;
    }

    @Override
    public Actors actors() {
        return actors;
    }

    @Override
    public Pools pools() {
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

    public SceneBuilder builder() {
        return builder;
    }

    public SceneCapture capture() {
        return capture;
    }

    public ComponentLoader loader() {
        return loader;
    }

    public Prefabs prefabs() {
        return prefabs;
    }

    /** The scenes that scripts have loaded in this play, in order. */
    public List<LoadedScene> loadedScenes() {
        return loadedScenes;
    }

    public SceneCache sceneCache() {
        return sceneCache;
    }

    @Override
    public WorldScope scope() {
        return capture.scope();
    }

    @Override
    public void readProperties(Slot slot, Component target, ObjectNode data, Set<String> leftAlone) {
        loader.readProperties(slot, target, data, leftAlone);
    }
}
