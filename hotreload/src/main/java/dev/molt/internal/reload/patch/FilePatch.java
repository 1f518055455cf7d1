package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.load.LoadedFile;
import java.util.Map;

/**
 * The patch for one file: its new version, as bytecode that fits the classes already loaded.
 *
 * @param successors maps the id under which each old lambda site was loaded to the matching site in {@code after}. A
 *     site that the edit has removed has no entry
 */
public record FilePatch(LoadedFile after, Map<String, Site> successors) {
    public String path() {
        return after.unit().path();
    }
}
