package dev.molt.internal.reload.rename;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The renames of classes and fields that were found in one build. The classes' renames are listed first. */
public final class DetectedRenames {
    static final DetectedRenames NONE = new DetectedRenames(List.of(), Set.of());

    final List<Rename> all;

    /**
     * The renames that Molt has inferred by comparing the old and new code. It leaves out those that the source
     * declares with {@code @FormerName}, and those in which a class has only moved and kept its simple name.
     */
    final Set<Rename> inferred;

    DetectedRenames(List<Rename> all, Set<Rename> inferred) {
        this.all = all;
        this.inferred = inferred;
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** From each renamed class's old internal name to its new one. */
    public Map<String, String> classes() {
        return all.stream()
                .filter(rename -> rename.to().isClass())
                .collect(Collectors.toMap(
                        rename -> rename.from().type(), rename -> rename.to().type()));
    }
}
