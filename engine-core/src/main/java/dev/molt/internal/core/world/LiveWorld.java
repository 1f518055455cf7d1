package dev.molt.internal.core.world;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Camera;
import dev.molt.World;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.ScriptList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The world behind {@link World}. It owns the parts, and each part has one job. */
public final class LiveWorld implements World {
    private final Project project;
    private volatile Settings settings;
    private final ScriptList scripts;
    private final Log log;
    private final CallCursor cursor = new CallCursor();
    private final Actors actors = new Actors();
    private final Pools pools = new Pools();
    private final Clock clock;
    private final Faults faults;
    private final LiveTicker ticker;
    private final LiveInput input = new LiveInput();
    private final FrameTimes frameTimes = new FrameTimes();
    private final Vector2f viewSize;
    private final Camera camera = new Camera();
    private final Lifecycle lifecycle;
    private final SceneBuilder builder;
    private final SceneCapture capture;
    private final Random random;
    private @Nullable SceneData nextScene;
    private List<Object> hostObjects = List.of();
    private boolean pauseWanted;
    private boolean quitWanted;

    public LiveWorld(Project project, Settings settings, ScriptList scripts, Log log) {
        this.project = project;
        this.settings = settings;
        this.scripts = scripts;
        this.log = log;
        random = new Random(settings.seed());
        clock = new Clock();
        faults = new Faults(log, cursor, this::quit);
        viewSize = new Vector2f(settings.width(), settings.height());
        resetCamera();
        ticker = new LiveTicker(faults);
        lifecycle = new Lifecycle(actors, pools, faults, ticker, scripts);
        capture = new SceneCapture(actors, faults, scripts, log);
        builder = new SceneBuilder(this, new SceneCache(project));
        MemoryReserve.retakeIfRoomy();
    }

    /** Runs one frame. A heap that is too full for the game refuses the frame, or ends it early, with a throw. */
    public void runFrame(float dt) {
        long began = System.nanoTime();
        boolean paused = pauseWanted;
        faults.retakeHeadroomIfDue();
        MemoryReserve.require();
        input.beginFrame(camera, viewSize);
        try {
            faults.inFrame = true;
            lifecycle.beginFrame();
            lifecycle.startNewcomers(paused);
            pools.run(Hook.UPDATE, dt, paused, faults);
            ticker.broadcast(clock.seconds(dt), dt, paused);
            pools.run(Hook.LATE_UPDATE, dt, paused, faults);
        } finally {
            faults.inFrame = false;
            lifecycle.endFrame();
        }
        clock.advance(dt, paused);
        if (nextScene != null) {
            SceneData scene = nextScene;
            nextScene = null;
            lifecycle.destroyScene();
            builder.addFresh(scene, root -> {});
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
        resetCamera();
        clock.reset();
        frameTimes.clear();
        faults.worldCleared();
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
        return builder.instantiate(scene, root -> {});
    }

    @Override
    public Actor instantiate(String scene, float x, float y) {
        return builder.instantiate(scene, root -> root.position().set(x, y));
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
        nextScene = builder.checkedPrefab(scene);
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
    public Random random() {
        return random;
    }

    @Override
    public Camera camera() {
        return camera;
    }

    private void resetCamera() {
        camera.position().set(settings.width() / 2f, settings.height() / 2f);
        camera.setZoom(1);
    }

    @Override
    public Vector2fc viewSize() {
        return viewSize;
    }

    @Override
    public <T> T host(Class<T> type) {
        for (Object candidate : hostObjects) {
            if (type.isInstance(candidate)) {
                return type.cast(candidate);
            }
        }
        throw new MoltException(
                "No host game has given this world a " + type.getSimpleName() + ". Pass one to HotReload.open.");
    }

    public void setHostObjects(List<Object> objects) {
        hostObjects = objects;
    }

    @Override
    public byte[] asset(String name) {
        try {
            return Files.readAllBytes(project.asset(name));
        } catch (NoSuchFileException e) {
            throw new MoltException("There is no file assets/" + name + ". Check the name and its letter case.", e);
        } catch (IOException e) {
            throw new MoltException("assets/" + name + " cannot be read: " + e, e);
        }
    }

    /** What holds script objects besides the components, and so must be mended by a reload. */
    public List<Object> otherRoots() {
        ticker.sweep();
        return Stream.concat(ticker.jobs().stream(), hostObjects.stream()).toList();
    }

    public LiveTicker ticker() {
        return ticker;
    }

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

    /** The camera moves with the middle of the view, unless a script has put it elsewhere. */
    public void setSettings(Settings next) {
        if (camera.position().equals(viewSize.x / 2, viewSize.y / 2)) {
            camera.position().set(next.width() / 2f, next.height() / 2f);
        }
        viewSize.set(next.width(), next.height());
        settings = next;
    }

    public ScriptList scripts() {
        return scripts;
    }

    public Log log() {
        return log;
    }

    public CallCursor cursor() {
        return cursor;
    }

    public Actors actors() {
        return actors;
    }

    public Pools pools() {
        return pools;
    }

    public Faults faults() {
        return faults;
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    public SceneBuilder builder() {
        return builder;
    }

    public SceneCapture capture() {
        return capture;
    }
}
