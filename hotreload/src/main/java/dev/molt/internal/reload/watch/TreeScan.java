package dev.molt.internal.reload.watch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.SimplePathVisitor;
import org.jspecify.annotations.Nullable;

/**
 * The result of scanning folder trees: the folders, and a stamp for each file. Links are followed, but no folder is
 * entered twice.
 */
public record TreeScan(Set<Path> folders, Map<Path, Stamp> files) {
    /**
     * The attributes that show whether a file was written or renamed, without reading it.
     *
     * @param spelling the path as text, since on Windows two paths that differ only in letter case are equal
     */
    public record Stamp(
            String spelling,
            FileTime modified,
            long size,
            @Nullable Object key) {
        static Stamp of(Path file, BasicFileAttributes attributes) {
            return new Stamp(file.toString(), attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
        }

        /** The file's stamp, or null if it is missing or not a regular file. */
        static @Nullable Stamp of(Path file) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                return attributes.isRegularFile() ? of(file, attributes) : null;
            } catch (IOException gone) {
                return null;
            }
        }
    }

    /** Scans the roots that exist. What vanishes or cannot be listed meanwhile is left out. */
    public static TreeScan of(List<Path> roots) {
        TreeScan scan = new TreeScan(new HashSet<>(), new HashMap<>());
        for (Path root : roots) {
            Visitor visitor = new Visitor(scan);
            visitor.links.add(root);
            // Visit symbolic links only after the real folders. A file that can be reached both ways is then listed
            // under its real path.
            while (!visitor.links.isEmpty()) {
                visitor.start = visitor.links.remove();
                try {
                    PathUtils.visitFileTree(
                            visitor, visitor.start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return scan;
    }

    /** Whether Molt ignores the file or folder, because it is hidden or is an editor's swap, backup or lock file. */
    public static boolean isIgnored(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".")
                || name.startsWith("#")
                || name.startsWith("~")
                || name.startsWith("flycheck_")
                || name.endsWith("~")
                || name.endsWith("_flymake.java")
                || name.endsWith(".tmp")
                || name.endsWith("___");
    }

    private static final class Visitor extends SimplePathVisitor {
        private final TreeScan scan;
        private final Set<Object> entered = new HashSet<>();
        private final Queue<Path> links = new ArrayDeque<>();
        private @Nullable Path start;

        Visitor(TreeScan scan) {
            this.scan = scan;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
            if (isIgnored(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            if (!folder.equals(start) && Files.isSymbolicLink(folder)) {
                links.add(folder);
                return FileVisitResult.SKIP_SUBTREE;
            }
            if (!entered.add(attributes.fileKey() == null ? folder.toRealPath() : attributes.fileKey())) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            scan.folders.add(folder);
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !isIgnored(file)) {
                scan.files.put(file, Stamp.of(file, attributes));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException problem) {
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException problem) {
            return FileVisitResult.CONTINUE;
        }
    }
}
