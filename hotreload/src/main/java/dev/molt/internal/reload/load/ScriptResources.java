package dev.molt.internal.reload.load;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.watch.TreeScan;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.StreamSupport;

/**
 * The files beside the sources, under the names by which {@code getResource} finds them. A running game, its tests and
 * its jar all take them from here. Links are followed, as they are for sources.
 */
public final class ScriptResources {
    /** A resource whose name begins with {@code prefix} is in that folder, under the rest of its name. */
    private record Root(String prefix, Path folder) {}

    private final Project project;
    private final Set<Root> roots = new LinkedHashSet<>();

    /**
     * Finds the root folders from which resource names are resolved: scripts/ itself, and the root of each source
     * file's package. For example, {@code scripts/src/game/A.java} in the package {@code game} adds scripts/src.
     */
    public ScriptResources(Project project, Collection<CompiledFile> sources) {
        this.project = project;
        roots.add(new Root("", project.scripts()));
        sources.stream()
                .sorted(Comparator.comparing(CompiledFile::path))
                .forEach(file -> file.classes().keySet().stream()
                        .findAny()
                        .ifPresent(className -> roots.add(rootOf(file.path(), className))));
    }

    /**
     * Whether that name is allowed for a resource. Java sources are not resources, and neither are class files, which
     * an IDE may have left among the scripts.
     */
    static boolean mayHave(String name) {
        return !name.endsWith(".java") && !name.endsWith(".class");
    }

    /**
     * Finds the file or folder with that resource name. If several match, the first hides the others, as in the jar.
     */
    Optional<Path> find(String name) {
        try {
            return roots.stream()
                    .filter(root -> name.startsWith(root.prefix))
                    .flatMap(root -> Optional.of(root.folder
                                    .resolve(name.substring(root.prefix.length()))
                                    .normalize())
                            .filter(file -> file.startsWith(root.folder) && isResource(file) && Files.exists(file))
                            .stream())
                    .findFirst();
        } catch (InvalidPathException noSuchName) {
            return Optional.empty();
        }
    }

    /** All resource files by name. A file can have several names. It throws if a folder cannot be listed. */
    public Map<String, Path> all() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Root root : roots) {
            if (Files.isDirectory(root.folder)) {
                Files.walkFileTree(
                        root.folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Lister(root, files));
            }
        }
        return files;
    }

    /**
     * Finds the root of a source's package by removing the folders that match it. For example,
     * {@code scripts/src/game/A.java} in the package {@code game} gives scripts/src.
     */
    private Root rootOf(String sourcePath, String className) {
        String prefix = "/" + className.substring(0, className.lastIndexOf('/') + 1);
        Path folder = project.root().resolve(sourcePath).resolve("..").normalize();
        while (!folder.equals(project.scripts()) && prefix.endsWith("/" + folder.getFileName() + "/")) {
            prefix = prefix.substring(0, prefix.lastIndexOf('/', prefix.length() - 2) + 1);
            folder = folder.resolve("..").normalize();
        }
        return new Root(prefix.substring(1), folder);
    }

    private boolean isResource(Path path) {
        return mayHave(path.toString())
                && StreamSupport.stream(project.root().relativize(path).spliterator(), false)
                        .noneMatch(TreeScan::isIgnored);
    }

    private final class Lister extends SimpleFileVisitor<Path> {
        private final Root root;
        private final Map<String, Path> files;

        Lister(Root root, Map<String, Path> files) {
            this.root = root;
            this.files = files;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return TreeScan.isIgnored(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && isResource(file)) {
                files.putIfAbsent(
                        root.prefix
                                + project.nameOf(file)
                                        .substring(project.nameOf(root.folder).length() + 1),
                        file);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException problem) {
            if (problem instanceof FileSystemLoopException || !isResource(file)) {
                return FileVisitResult.CONTINUE;
            }
            throw project.unreadable(file, problem);
        }
    }
}
