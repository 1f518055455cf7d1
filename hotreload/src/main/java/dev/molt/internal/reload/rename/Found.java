package dev.molt.internal.reload.rename;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The renames in one build, those of classes first. */
public final class Found {
    static final Found NONE = new Found(List.of(), Set.of(), Set.of());

    final List<Rename> all;

    /** Those that no annotation in the source, and no move of a class, accounts for. */
    final Set<Rename> inferred;

    private final Set<String> respelledFiles;

    Found(List<Rename> all, Set<Rename> inferred, Set<String> respelledFiles) {
        this.all = all;
        this.inferred = inferred;
        this.respelledFiles = respelledFiles;
    }

    /** The paths of the files that are known to differ in names alone. */
    public Set<String> respelledFiles() {
        return respelledFiles;
    }

    /** From each renamed class's old internal name to its new one. */
    public Map<String, String> classes() {
        return all.stream()
                .filter(rename -> rename.to().isClass())
                .collect(Collectors.toMap(
                        rename -> rename.from().type(), rename -> rename.to().type()));
    }
}
