package dev.molt.internal.reload.cache;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
    private final Map<String, Path> current = new HashMap<>();

    /** The entries that were stored without rewritten classes, as a file is rewritten only when it is first loaded. */
    private final Map<String, Unit> unfinished = new HashMap<>();

    public CompileCache(Project project, BuildType type, ClassPath classPath) {
        this.project = project;
        folder = project.state().resolve("cache").resolve(type.name().toLowerCase(Locale.ROOT));
        identity = Hashes.of(classPath.identity());
    }

    /** The entries for these sources, by path. Every other entry is deleted. */
    public synchronized Map<String, Unit> load(Collection<SourceFile> sources) {
        Map<String, Unit> found = new HashMap<>();
        for (SourceFile source : sources) {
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
        }
        Set<Path> wanted = new HashSet<>(current.values());
        File[] entries = folder.toFile().listFiles((unused, name) -> name.endsWith(SUFFIX));
        for (File entry : entries == null ? new File[0] : entries) {
            if (!wanted.contains(entry.toPath())) {
                entry.delete();
            }
        }
        return found;
    }

    public synchronized void store(Unit unit) {
        Path entry = entry(unit.path(), unit.file().sourceHash());
        unfinished.compute(unit.path(), (path, before) -> unit.rewrittenSoFar() == null ? unit : null);
        try {
            AtomicFile.write(project, entry, UnitFormat.write(unit));
            Path outdated = current.put(unit.path(), entry);
            if (outdated != null && !outdated.equals(entry)) {
                Files.deleteIfExists(outdated);
            }
        } catch (IOException readOnlyOrFull) {
            // The next start compiles this file again.
        }
    }

    /**
     * Stores the entries again whose classes have been rewritten since. It does nothing if the cache folder is gone, so
     * that it does not recreate a deleted project.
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

    private static @Nullable Unit read(Path entry) {
        try {
            return UnitFormat.parse(Files.readAllBytes(entry));
        } catch (IOException missing) {
            return null;
        }
    }
}
