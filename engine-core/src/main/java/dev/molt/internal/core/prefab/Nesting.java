package dev.molt.internal.core.prefab;

import dev.molt.MoltException;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Refuses prefabs that contain each other, are nested too deep or would expand to too many actors. It only counts
 * actors and expands nothing, so it is fast even for a huge result.
 */
final class Nesting {
    static final int MAX_ACTORS = 500_000;
    static final int MAX_DEPTH = 50;

    private final SceneCache files;
    private final List<String> path = new ArrayList<>();
    private final Map<String, Long> sizes = new HashMap<>();

    private Nesting(SceneCache files) {
        this.files = files;
    }

    /**
     * Throws if the scene's prefabs form a cycle or exceed a limit. {@code fileName} is the file in which the scene is,
     * or will be, stored.
     */
    static void check(String fileName, SceneData scene, SceneCache files) {
        new Nesting(files).sizeOf(fileName, scene);
    }

    private long sizeOf(String fileName, SceneData scene) {
        boolean repeats = path.contains(fileName);
        path.add(fileName);
        if (repeats) {
            throw refusal("prefabs cannot hold each other: " + String.join(" -> ", path)
                    + ". Remove one of these instances.");
        } else if (path.size() > MAX_DEPTH + 1) {
            throw refusal("prefabs are nested more than " + MAX_DEPTH + " deep, which is the limit, down to " + fileName
                    + ". Use fewer levels.");
        }
        long own = 0;
        long ofInstances = 0;
        for (ActorData actor : scene.actors()) {
            PrefabLink link = actor.link();
            if (link == null) {
                own++;
            } else if (link.isRoot()) {
                ofInstances += sizeOf(link.prefabName());
            }
        }
        if (ofInstances > MAX_ACTORS) {
            throw refusal("the instances in " + fileName + " would expand to more than "
                    + String.format(Locale.ROOT, "%,d", MAX_ACTORS) + " actors, which is the limit. Use fewer.");
        }
        path.remove(path.size() - 1);
        return own + ofInstances;
    }

    private long sizeOf(String prefab) {
        Long size = sizes.get(prefab);
        if (size == null) {
            size = fileOf(prefab)
                    .map(file -> sizeOf(file.source().name(), file.data()))
                    .orElse(1L);
            sizes.put(prefab, size);
        }
        return size;
    }

    /** Returns the prefab's file, or nothing if it cannot be read. That error is reported later, during expansion. */
    private Optional<SceneFile> fileOf(String prefab) {
        try {
            return Optional.of(files.cached(prefab));
        } catch (MoltException unreadable) {
            return Optional.empty();
        }
    }

    private MoltException refusal(String cause) {
        return new MoltException(path.get(0) + ": " + cause);
    }
}
