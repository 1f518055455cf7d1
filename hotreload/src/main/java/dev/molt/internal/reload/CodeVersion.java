package dev.molt.internal.reload;

import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The code that ran at one time. A patch changes the classes within a loader, so a generation alone does not identify
 * it.
 */
public final class CodeVersion {
    final Revision revision;
    private final Generation generation;
    private final Map<LoadedFile, ScriptLoader> files = new IdentityHashMap<>();

    CodeVersion(Generation generation, Revision revision) {
        this.generation = generation;
        this.revision = revision;
        generation.loaders().forEach(loader -> loader.files().forEach(file -> files.put(file, loader)));
    }

    public Generation generation() {
        return generation;
    }

    /** The version of each file that was installed, with its loader. */
    public Map<LoadedFile, ScriptLoader> files() {
        return files;
    }
}
