package dev.molt.internal.core.livescene;

import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.prefab.PrefabCache;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.LoadedScene;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads scenes into one world, and turns its actors back into scene data. */
@Rewound
public final class WorldScenes {
    private final ActorWorld world;
    private final SceneCache cache;
    private final PrefabCache prefabs;
    private final SceneCapture capture;
    private final ComponentLoader loader;
    private final SceneBuilder builder;
    private final List<LoadedScene> loaded = new ArrayList<>();
    private final SceneVersions versions = new SceneVersions();
    private @Nullable Prefab next;

    public WorldScenes(ActorWorld world, Project project, FileReads reads, ScriptList scripts, Log log) {
        this.world = world;
        cache = new SceneCache(project);
        prefabs = new PrefabCache(cache, reads, scripts, log);
        capture = new SceneCapture(world.actors(), world.faults(), scripts, log);
        loader = new ComponentLoader(world.actors(), world.faults(), capture, scripts, log);
        builder = new SceneBuilder(world, loader, capture, scripts, prefabs);
    }

    /** Reads the scene's file, and expands the prefab instances in it. It throws if the file is missing or broken. */
    public SceneData read(String name) {
        return prefabs.accept(cache.read(name).file());
    }

    /**
     * Schedules a change to the named scene, which {@link #endFrame} carries out. The file is read now, so that a
     * missing or broken scene throws in the script that asked for it.
     */
    public void loadAfterFrame(String name) {
        next = prefabs.get(name);
    }

    public void endFrame() {
        if (next != null) {
            Prefab scene = next;
            next = null;
            world.lifecycle().destroyScene();
            builder.load(scene, loaded::add);
        }
    }

    public void clear() {
        loaded.clear();
        versions.setShown(null);
        next = null;
    }

    /** The scenes that scripts have loaded in this play, in order. */
    public List<LoadedScene> loaded() {
        return loaded;
    }

    public SceneVersions versions() {
        return versions;
    }

    public SceneCache cache() {
        return cache;
    }

    public PrefabCache prefabs() {
        return prefabs;
    }

    public SceneCapture capture() {
        return capture;
    }

    public ComponentLoader loader() {
        return loader;
    }

    public SceneBuilder builder() {
        return builder;
    }
}
