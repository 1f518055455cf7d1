package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.rename.NameMigration;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command's write to a prefab's file. Undo and redo leave the file alone if someone else has changed it since.
 *
 * @param before the earlier content, or null if there was no file
 * @param after the new content, or null if the file is to be deleted
 */
@SuppressWarnings("ArrayRecordComponent")
record PrefabWrite(Log log, SceneStore store, String name, byte @Nullable [] before, byte @Nullable [] after)
        implements SideEdit {
    /**
     * Prepares to write the scene to that prefab's file, which need not exist yet. Throws if the result would not load.
     */
    static PrefabWrite of(LiveWorld world, SceneStore store, String name, SceneData scene) {
        byte[] after = store.contentFor(name, scene);
        List<String> errors = world.scenes()
                .prefabs()
                .check(SceneFile.parse(store.fileName(name), after))
                .check()
                .errors();
        if (!errors.isEmpty()) {
            throw new MoltException("Nothing was written, as the prefab would not load: " + errors.get(0)
                    + " To apply overrides that need each other, name the whole instance.");
        }
        return new PrefabWrite(world.log(), store, name, contentOf(store, name), after);
    }

    @Override
    public void run() {
        byte[] present = contentOf(store, name);
        if (Arrays.equals(present, after)) {
            return;
        } else if (!Arrays.equals(present, before)) {
            log.warn(store.fileName(name) + " has changed since, so it is left as it is.");
        } else if (after != null) {
            store.writeBytes(name, after);
        } else if (store.linksTo(name).findAny().isPresent()) {
            log.info(store.fileName(name) + " stays, as a saved scene has an instance of it.");
        } else {
            try {
                Files.delete(store.path(name));
            } catch (IOException e) {
                throw new MoltException(store.fileName(name) + " cannot be removed: " + e, e);
            }
        }
    }

    @Override
    public SideEdit reversed() {
        return new PrefabWrite(log, store, name, after, before);
    }

    @Override
    public SideEdit migrated(NameMigration migration) {
        return new PrefabWrite(
                log,
                store,
                name,
                before == null ? null : migration.applyTo(name, before),
                after == null ? null : migration.applyTo(name, after));
    }

    private static byte @Nullable [] contentOf(SceneStore store, String name) {
        return Files.exists(store.path(name)) ? JsonFile.content(store.fileName(name), store.path(name)) : null;
    }
}
