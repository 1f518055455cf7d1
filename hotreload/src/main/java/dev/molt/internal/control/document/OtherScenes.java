package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The unsaved edits that {@code keep} has made to scenes that are not open. Play uses them in place of the files. */
final class OtherScenes {
    private final LiveWorld world;
    private final SceneStore store;
    private final Map<String, SceneData> drafts = new TreeMap<>();
    /** The version of its file that each draft began from. */
    private final Map<String, Optional<String>> bases = new HashMap<>();

    private final Map<String, Autosave> autosaves = new HashMap<>();

    OtherScenes(LiveWorld world, SceneStore store) {
        this.world = world;
        this.store = store;
    }

    String plainName(String scene) {
        return store.plainName(scene);
    }

    Map<String, SceneData> drafts() {
        return Collections.unmodifiableMap(drafts);
    }

    /**
     * Returns the scene with its unsaved edits, and notes the version of its file. If the file changes later, saving
     * needs {@code --force}.
     */
    SceneData beginEdit(String name) {
        SceneData scene = world.scenes().prefabs().get(name).scene();
        if (!drafts.containsKey(name)) {
            bases.put(name, store.version(name));
        }
        return scene;
    }

    SideEdit editOf(String name, SceneData edited) {
        SceneData before = drafts.containsKey(name) ? drafts.get(name) : storedOr(name, edited);
        return new SideEdit(() -> set(name, edited), () -> set(name, before));
    }

    void set(String name, SceneData scene) {
        byte[] content = SceneWriter.write(scene);
        if (Arrays.equals(content, SceneWriter.write(storedOr(name, SceneData.EMPTY)))) {
            forget(name);
        } else {
            drafts.put(name, scene);
            world.scenes().cache().setDraft(name, SceneFile.parse(store.fileName(name), content));
        }
    }

    /** Returns the names of the files. */
    List<String> saveAll(SceneStore.Overwrite overwrite) {
        List<String> files = new ArrayList<>();
        for (Map.Entry<String, SceneData> draft : new TreeMap<>(drafts).entrySet()) {
            String name = draft.getKey();
            if (overwrite == SceneStore.Overwrite.OWN_VERSION && !isOnItsBase(name)) {
                throw new TypedRefusal(
                        TypedRefusal.RefusalReason.WOULD_OVERWRITE,
                        store.fileName(name)
                                + " has changed on disk since values were kept in it, so those are not saved."
                                + " Add --force to overwrite it, or 'load " + name + "' to see them.");
            }
            store.writeBytes(name, SceneWriter.write(draft.getValue()));
            bases.put(name, store.version(name));
            forget(name);
            files.add(store.fileName(name));
        }
        return files;
    }

    /** Call it when the scene is opened. Its unsaved edits then belong to the open document, and are dropped here. */
    void handOver(String name) {
        bases.getOrDefault(name, Optional.empty()).ifPresent(version -> store.noteSeen(name, version));
        forget(name);
    }

    /** Runs the migration of the files, and renames the scripts and fields in the unsaved scenes too. */
    List<String> migrating(Supplier<List<String>> migration) {
        List<String> unchanged =
                bases.keySet().stream().filter(this::isOnItsBase).toList();
        List<String> files = migration.get();
        unchanged.forEach(name -> bases.put(name, store.version(name)));
        StoredNames names = new StoredNames(world.context().scripts());
        new TreeMap<>(drafts)
                .forEach((name, scene) -> set(
                        name,
                        new SceneData(scene.actors().stream()
                                .map(actor -> actor.withComponents(actor.components().stream()
                                        .map(names::today)
                                        .toList()))
                                .toList())));
        return files;
    }

    private boolean isOnItsBase(String name) {
        return store.version(name).equals(bases.get(name));
    }

    void forget(String name) {
        drafts.remove(name);
        world.scenes().cache().setDraft(name, null);
    }

    /**
     * Autosaves each unsaved scene, using the version in {@code keptInPlay} where there is one. Returns a sentence for
     * each that says where it is.
     */
    List<String> autosave(Map<String, SceneData> keptInPlay) {
        Map<String, SceneData> unsaved = new TreeMap<>(drafts);
        unsaved.putAll(keptInPlay);
        autosaves.forEach((name, autosave) -> {
            if (!unsaved.containsKey(name)) {
                autosave.dropOwn();
            }
        });
        List<String> words = new ArrayList<>();
        unsaved.forEach((name, scene) -> words.add(autosaves
                .computeIfAbsent(name, unused -> new Autosave(world.context().project(), world.log()))
                .setAside(name, scene)));
        return words;
    }

    private SceneData storedOr(String name, SceneData fallback) {
        try {
            return world.scenes().cache().read(name).file().data();
        } catch (MoltException unreadable) {
            return fallback;
        }
    }
}
