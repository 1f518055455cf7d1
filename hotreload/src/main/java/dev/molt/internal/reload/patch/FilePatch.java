package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.load.LoadedFile;
import java.util.Map;

/**
 * One file's new version, as bytes for its loaded classes.
 *
 * @param successors from the loaded id of each old lambda site to its site in {@code after}, where it has one
 */
public record FilePatch(LoadedFile after, Map<String, Site> successors) {
    public String path() {
        return after.unit().path();
    }
}
