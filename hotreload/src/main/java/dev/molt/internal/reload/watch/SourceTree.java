package dev.molt.internal.reload.watch;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sources in some of a project's folders, as last read. */
public final class SourceTree {
    private final Project project;
    private List<Path> folders;
    private final Set<String> leftOut = new HashSet<>();
    private final Map<String, SourceFile> files = new HashMap<>();
    private final Set<String> touched = new HashSet<>();

    public SourceTree(Project project, Path folder) {
        this(project, List.of(folder));
    }

    public SourceTree(Project project, List<Path> folders) {
        this.project = project;
        this.folders = folders;
    }

    /** Limits this tree to the folders in {@code fewer} from now on, and forgets the files outside them. */
    public void keepOnly(List<Path> fewer) {
        folders = fewer;
        files.keySet().removeIf(path -> fewer.stream().noneMatch(folder -> isUnder(path, folder)));
    }

    /** Drops the file, and ignores it from now on. */
    public void leaveOut(String path) {
        leftOut.add(path);
        files.remove(path);
    }

    public List<SourceFile> filesUnder(Path folder) {
        return files.values().stream()
                .filter(file -> isUnder(file.path(), folder))
                .toList();
    }

    private boolean isUnder(String path, Path folder) {
        return project.root().resolve(path).normalize().startsWith(folder);
    }

    /** The sources by path. The map is a view, and changes at the next read. */
    public Map<String, SourceFile> files() {
        return Collections.unmodifiableMap(files);
    }

    /**
     * Returns the paths of the changed or deleted files that the running program has not caught up with.
     * {@code isSettled} tests whether it has. A path that passes the test is forgotten until its file changes again.
     */
    public Set<String> unsettled(Predicate<String> isSettled) {
        touched.removeIf(isSettled);
        return Set.copyOf(touched);
    }

    /** Reads every source, whatever its time stamp says. */
    public void readAll() {
        Set<Path> found = TreeScan.of(folders).files().keySet();
        touched.addAll(files.keySet());
        files.keySet().retainAll(found.stream().map(project::nameOf).collect(Collectors.toSet()));
        found.forEach(this::readIfSource);
    }

    /** Reads those of the files that are sources, and says whether any content differs from before. */
    public boolean read(Collection<Path> changed) {
        Map<Path, FileNameCase> spellings = new HashMap<>();
        boolean differs = false;
        for (Path file : changed) {
            Path folder = folders.stream().filter(file::startsWith).findFirst().orElse(null);
            if (folder != null && FileNameCase.isFoundInAnyCase(file)) {
                // After a rename that changes only letter case, the old name still leads to the file.
                Path actual =
                        spellings.computeIfAbsent(folder, FileNameCase::new).onDisk(file);
                differs |= forgetOtherSpellings(project.nameOf(actual));
                differs |= readIfSource(actual);
            } else {
                differs |= readIfSource(file);
            }
        }
        return differs;
    }

    private boolean forgetOtherSpellings(String path) {
        List<String> others = files.keySet().stream()
                .filter(other -> other.equalsIgnoreCase(path) && !other.equals(path))
                .toList();
        touched.addAll(others);
        others.forEach(files::remove);
        return !others.isEmpty();
    }

    private boolean readIfSource(Path file) {
        String path = project.nameOf(file);
        if (folders.stream().noneMatch(file::startsWith)
                || leftOut.contains(path)
                || !path.endsWith(".java")
                || path.endsWith("/module-info.java")) {
            return false;
        }
        touched.add(path);
        SourceFile now = read(path, file);
        SourceFile before = now == null ? files.remove(path) : files.put(path, now);
        return now == null || before == null ? now != before : !now.hash().equals(before.hash());
    }

    private static @Nullable SourceFile read(String path, Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                return null;
            }
            if (Files.size(file) > SourceFile.MAX_BYTES) {
                return SourceFile.refused(
                        path, "this file is over 8 MiB, which is the limit. Move its data to assets/.");
            }
            return SourceFile.of(path, Files.readAllBytes(file));
        } catch (NoSuchFileException gone) {
            return null;
        } catch (IOException e) {
            return SourceFile.refused(path, "this file cannot be read: " + e + ". Check its permissions.");
        }
    }
}
