package dev.molt.internal.reload;

import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The code that ran at one time. A patch changes the classes within a loader, so a generation alone does not identify
 * it.
 *
 * @param files what each loader had of each of its files
 * @param edition counts the saves that had landed. Versions of one edition were compiled from the same sources
 */
public record CodeVersion(Generation generation, Map<LoadedFile, ScriptLoader> files, int edition) {
    static CodeVersion of(Generation generation, int edition) {
        Map<LoadedFile, ScriptLoader> files = new IdentityHashMap<>();
        generation.loaders().forEach(loader -> loader.files().forEach(file -> files.put(file, loader)));
        return new CodeVersion(generation, files, edition);
    }
}
