package dev.molt.internal.reload.cache;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Parallel;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiled files in {@code .molt/cache}, one entry each, named by a hash of path, content, compiler and class path.
 * An entry that is damaged or missing is a miss, and a folder that cannot be written only costs time.
 */
public final class CompileCache {
    private static final String SUFFIX = ".entry";

    private final Project project;
    private final Path folder;
    private final String identity;
    private final Map<String, Path> current = new ConcurrentHashMap<>();

    /**
     * The files, by path, that were cached before their bytecode had been rewritten for reloading, which happens only
     * when a file is first loaded. {@link #finish} caches them again with the rewritten classes.
     */
    private final Map<String, Unit> unfinished = new ConcurrentHashMap<>();

    /**
     * The cache files whose source has since been edited or deleted. Renames are detected by comparing the sources with
     * these files, so they are deleted only after those renames have been recorded.
     */
    private final Set<Path> outdated = new HashSet<>();

    public CompileCache(Project project, BuildType type, ClassPath classPath) {
        this.project = project;
        folder = folderOf(project, type);
        identity = Hashes.of(classPath.identity());
    }

    /** Reads the cache entries that match these sources, and returns them by path. */
    public synchronized Map<String, Unit> load(Collection<SourceFile> sources) {
        Map<String, Unit> found = new ConcurrentHashMap<>();
        Parallel.forEach(List.copyOf(sources), source -> {
            Path entry = entry(source.path(), source.hash());
            Unit unit = read(entry);
            if (unit != null
                    && unit.path().equals(source.path())
                    && unit.file().sourceHash().equals(source.hash())) {
                found.put(source.path(), unit);
                current.put(source.path(), entry);
                if (unit.rewrittenSoFar() == null) {
                    unfinished.put(source.path(), unit);
                }
            }
        });
        outdated.addAll(entriesIn(folder));
        outdated.removeAll(new HashSet<>(current.values()));
        return found;
    }

    /**
     * Returns, by path, the version of each file that Molt compiled last, for any build type. Comparing the sources
     * with those versions shows what was renamed while no engine ran. {@code found} must be the result of
     * {@link #load}.
     */
    public synchronized Map<String, Unit> lastCompiled(Collection<SourceFile> sources, Map<String, Unit> found) {
        Map<String, Unit> latest = new HashMap<>(found);
        if (outdated.isEmpty() && found.size() == sources.size()) {
            return latest;
        }
        Map<String, String> hashes = sources.stream().collect(Collectors.toMap(SourceFile::path, SourceFile::hash));
        Map<Path, Unit> loaded = new HashMap<>();
        found.forEach((path, unit) -> loaded.put(current.get(path), unit));
        List<Path> oldestFirst = Arrays.stream(BuildType.values())
                .flatMap(type -> entriesIn(folderOf(project, type)).stream())
                .map(entry -> Map.entry(entry, entry.toFile().lastModified()))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
        for (Path entry : oldestFirst) {
            Unit unit = loaded.containsKey(entry) ? loaded.get(entry) : read(entry);
            if (unit != null) {
                latest.put(unit.path(), unit);
                if (!unit.file().sourceHash().equals(hashes.get(unit.path()))) {
                    outdated.add(entry);
                }
            }
        }
        return latest;
    }

    /** Deletes the cache entries whose source files had been edited or deleted when Molt started. */
    public synchronized void dropOutdated() {
        if (!outdated.isEmpty()) {
            outdated.removeAll(new HashSet<>(current.values()));
            outdated.forEach(entry -> entry.toFile().delete());
            outdated.clear();
        }
    }

    public synchronized void store(Unit unit) {
        Path entry = entry(unit.path(), unit.file().sourceHash());
        unfinished.compute(unit.path(), (path, before) -> unit.rewrittenSoFar() == null ? unit : null);
        try {
            AtomicFile.write(project, entry, UnitFormat.write(unit));
            Path replaced = current.put(unit.path(), entry);
            if (replaced != null && !replaced.equals(entry)) {
                Files.deleteIfExists(replaced);
            }
        } catch (IOException readOnlyOrFull) {
            // Ignore the failure. Without a cache entry, the next start just compiles this file again.
        }
    }

    /**
     * Updates the entries of the files whose bytecode was rewritten for reloading after they had been cached. It does
     * nothing if the cache folder is gone, so that it does not recreate a deleted project.
     */
    public synchronized void finish() {
        if (Files.isDirectory(folder)) {
            unfinished.values().stream()
                    .filter(unit -> unit.rewrittenSoFar() != null)
                    .toList()
                    .forEach(this::store);
        }
    }

    private Path entry(String path, String sourceHash) {
        return folder.resolve(Hashes.of(identity + "\n" + path + "\n" + sourceHash) + SUFFIX);
    }

    private static Path folderOf(Project project, BuildType type) {
        return project.state().resolve("cache").resolve(type.name().toLowerCase(Locale.ROOT));
    }

    private static List<Path> entriesIn(Path folder) {
        File[] entries = folder.toFile().listFiles((unused, name) -> name.endsWith(SUFFIX));
        return entries == null
                ? List.of()
                : Arrays.stream(entries).map(File::toPath).toList();
    }

    private static @Nullable Unit read(Path entry) {
        try {
            return UnitFormat.parse(Files.readAllBytes(entry));
        } catch (IOException missing) {
            return null;
        }
    }
}
