package dev.molt.internal.reload.watch;

import dev.molt.internal.core.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the files in assets/ that have been saved, added or removed. Safe on any thread. */
public final class AssetChanges {
    private final Project project;
    private Map<Path, TreeScan.Stamp> known;

    public AssetChanges(Project project) {
        this.project = project;
        known = scan();
    }

    /** The sorted names of the assets that have changed since the last call. */
    public synchronized List<String> take() {
        Map<Path, TreeScan.Stamp> before = known;
        known = scan();
        return Stream.concat(before.keySet().stream(), known.keySet().stream())
                .filter(file -> !Objects.equals(before.get(file), known.get(file)))
                .map(file -> project.nameOf(file).substring("assets/".length()))
                .distinct()
                .sorted()
                .toList();
    }

    private Map<Path, TreeScan.Stamp> scan() {
        return TreeScan.of(List.of(project.assets())).files();
    }
}
