package dev.molt.internal.reload.watch;

import dev.molt.internal.core.project.Project;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files in assets/ that have been saved, added or removed. Safe on any thread. */
public final class AssetChanges {
    private final Project project;
    private Map<Path, TreeScan.Stamp> known;

    /** The cached result of {@link #files}, or null if it must be built again from {@link #known}. */
    private @Nullable NavigableMap<String, TreeScan.Stamp> byName;

    public AssetChanges(Project project) {
        this.project = project;
        known = scan();
    }

    /** The sorted names of the assets that have changed since the last call. */
    public synchronized List<String> take() {
        Map<Path, TreeScan.Stamp> before = known;
        known = scan();
        if (!known.equals(before)) {
            byName = null;
        }
        return Stream.concat(before.keySet().stream(), known.keySet().stream())
                .filter(file -> !Objects.equals(before.get(file), known.get(file)))
                .map(this::nameOf)
                .distinct()
                .sorted()
                .toList();
    }

    /** The assets of the latest scan, by name. It is the same immutable object until one of them changes. */
    public synchronized NavigableMap<String, TreeScan.Stamp> files() {
        if (byName == null) {
            NavigableMap<String, TreeScan.Stamp> named = new TreeMap<>();
            known.forEach((file, stamp) -> named.put(nameOf(file), stamp));
            byName = Collections.unmodifiableNavigableMap(named);
        }
        return byName;
    }

    private String nameOf(Path file) {
        return project.nameOf(file).substring("assets/".length());
    }

    private Map<Path, TreeScan.Stamp> scan() {
        return TreeScan.of(List.of(project.assets())).files();
    }
}
