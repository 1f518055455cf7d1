package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.rename.NameMigration;
import dev.molt.internal.reload.rename.StoredScenes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The unsaved edits that {@code keep} has made to scenes that are not open. Play uses them in place of the files. */
final class OtherScenes {
    private final LiveWorld world;
    private final SceneStore store;
    private final Map<String, SceneData> drafts = new TreeMap<>();
    /**
     * For each scene with unsaved edits, the hash that its file had when the edits began. A save compares it with the
     * file, to detect a change by another program.
     */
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
        return new DraftEdit(this, name, before, edited);
    }

    private record DraftEdit(OtherScenes scenes, String name, SceneData before, SceneData after) implements SideEdit {
        @Override
        public void run() {
            scenes.set(name, after);
        }

        @Override
        public SideEdit reversed() {
            return new DraftEdit(scenes, name, after, before);
        }

        @Override
        public SideEdit migrated(NameMigration migration) {
            return new DraftEdit(scenes, name, migration.applyTo(before), migration.applyTo(after));
        }
    }

    void set(String name, SceneData scene) {
        if (Arrays.equals(SceneWriter.write(scene), SceneWriter.write(storedOr(name, SceneData.EMPTY)))) {
            forget(name);
        } else {
            drafts.put(name, scene);
            world.scenes().cache().setDraft(name, SceneFile.parse(store.fileName(name), store.contentFor(name, scene)));
        }
    }

    /** Refuses a save that would overwrite somebody's change of one of the files. */
    void requireUnchangedFiles() {
        for (String name : drafts.keySet()) {
            if (!store.version(name).equals(bases.get(name))) {
                throw new TypedRefusal(
                        TypedRefusal.RefusalReason.WOULD_OVERWRITE,
                        store.fileName(name)
                                + " has changed on disk since values were kept in it, so nothing was saved."
                                + " Add --force to overwrite it, or 'load " + name + "' to see them.");
            }
        }
    }

    /** Saves every scene that has unsaved edits here, and returns the names of the files written. */
    List<String> saveAll() {
        List<String> files = new ArrayList<>();
        new TreeMap<>(drafts).forEach((name, scene) -> {
            store.writeBytes(name, store.contentFor(name, scene));
            bases.put(name, store.version(name));
            forget(name);
            files.add(store.fileName(name));
        });
        return files;
    }

    /**
     * Drops the unsaved edits of a scene that has just been opened, as they now belong to the open document. The store
     * is told which version of the file they were based on, so that a save may overwrite that version.
     */
    void handOver(String name) {
        bases.getOrDefault(name, Optional.empty()).ifPresent(version -> store.noteSeen(name, version));
        forget(name);
    }

    /**
     * Updates the remembered hash of a scene file in which Molt has replaced former names, so that the next save does
     * not mistake the rewrite for a change by another program.
     */
    void noteRewrite(StoredScenes.Rewrite rewrite) {
        bases.replaceAll((name, version) ->
                store.path(name).equals(rewrite.file()) && version.equals(Optional.of(Hashes.of(rewrite.before())))
                        ? Optional.of(Hashes.of(rewrite.after()))
                        : version);
    }

    void migrate(NameMigration migration) {
        new TreeMap<>(drafts).forEach((name, scene) -> set(name, migration.applyTo(scene)));
    }

    void forget(String name) {
        drafts.remove(name);
        world.scenes().cache().setDraft(name, null);
    }

    /**
     * Autosaves each scene that has unsaved edits and is not open, and returns a sentence for each that tells the user
     * where its autosave is. {@code keptInPlay} has, by name, the scenes with the values that {@code keep} has marked
     * in this play. Those versions take precedence.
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
        unsaved.forEach((name, scene) -> words.add(
                autosaves.computeIfAbsent(name, unused -> new Autosave(world)).setAside(name, scene)));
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
