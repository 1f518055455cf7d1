package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes prefabs' files for commands, in a way that can be undone without losing anybody else's edit. */
record PrefabFiles(LiveWorld world, SceneStore store) {
    /** The file need not exist. */
    SideEdit writing(String name, SceneData scene) {
        byte[] before = contentOf(name);
        byte[] after = SceneWriter.write(scene);
        List<String> errors = world.scenes()
                .prefabs()
                .check(SceneFile.parse(store.fileName(name), after))
                .check()
                .errors();
        if (!errors.isEmpty()) {
            throw new MoltException("Nothing was written, as the prefab would not load: " + errors.get(0)
                    + " To apply overrides that need each other, name the whole instance.");
        }
        return new SideEdit(() -> replace(name, before, after), () -> replace(name, after, before));
    }

    /** Null stands for no file. */
    private void replace(String name, byte @Nullable [] expected, byte @Nullable [] next) {
        byte[] present = contentOf(name);
        if (Arrays.equals(present, next)) {
            return;
        } else if (!Arrays.equals(present, expected)) {
            world.log().warn(store.fileName(name) + " has changed since, so it is left as it is.");
        } else if (next != null) {
            store.writeBytes(name, next);
        } else if (store.linksTo(name).findAny().isPresent()) {
            world.log().info(store.fileName(name) + " stays, as a saved scene has an instance of it.");
        } else {
            try {
                Files.delete(store.path(name));
            } catch (IOException e) {
                throw new MoltException(store.fileName(name) + " cannot be removed: " + e, e);
            }
        }
    }

    private byte @Nullable [] contentOf(String name) {
        return Files.exists(store.path(name)) ? JsonFile.content(store.fileName(name), store.path(name)) : null;
    }
}
