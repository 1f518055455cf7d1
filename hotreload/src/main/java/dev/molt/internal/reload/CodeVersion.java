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
 * @param files the version of each file that was installed, with its loader
 * @param edition the number of saves applied so far. Versions with the same number have the same sources
 */
public record CodeVersion(Generation generation, Map<LoadedFile, ScriptLoader> files, int edition) {
    static CodeVersion of(Generation generation, int edition) {
        Map<LoadedFile, ScriptLoader> files = new IdentityHashMap<>();
        generation.loaders().forEach(loader -> loader.files().forEach(file -> files.put(file, loader)));
        return new CodeVersion(generation, files, edition);
    }
}
