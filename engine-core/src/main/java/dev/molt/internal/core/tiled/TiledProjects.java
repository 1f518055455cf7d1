package dev.molt.internal.core.tiled;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the {@code .tiled-project} file that a map belongs to. A map does not say which one that is. */
final class TiledProjects {
    static final String EXTENSION = ".tiled-project";

    private TiledProjects() {}

    /**
     * Returns the asset name of the nearest project file in the map's folder or above it, or else anywhere in assets/.
     */
    static Optional<String> forMap(Project project, String map) {
        Path file = project.assets().resolve(map);
        return find(project.assets(), Integer.MAX_VALUE).stream()
                .min(Comparator.comparing((Path each) -> !file.startsWith(each.resolveSibling("")))
                        .thenComparingInt(each -> file.relativize(each).getNameCount())
                        .thenComparing(Path::toString))
                .map(each -> project.nameOf(each).substring("assets/".length()));
    }

    /**
     * Returns the name of a project file that lies next to assets/ and not in it. A built game would not include it.
     */
    static Optional<String> misplaced(Project project) {
        return find(project.root(), 1).stream().map(project::nameOf).sorted().findFirst();
    }

    private static List<Path> find(Path folder, int depth) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                    return !inner.equals(folder) && isHidden(inner)
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() && file.toString().endsWith(EXTENSION) && !isHidden(file)) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                /**
                 * Skips a file or folder that cannot be read, so that it does not end the search and keep the map from
                 * loading.
                 */
                @Override
                public FileVisitResult visitFileFailed(Path file, IOException problem) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new MoltException(folder + " cannot be listed: " + e, e);
        }
        return found;
    }

    private static boolean isHidden(Path file) {
        return String.valueOf(file.getFileName()).startsWith(".");
    }
}
