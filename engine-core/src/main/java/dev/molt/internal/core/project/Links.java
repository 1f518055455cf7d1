package dev.molt.internal.core.project;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds where a path leads. Unlike {@link Path#toRealPath}, it also follows links to files that do not exist yet. */
final class Links {
    /** The most symbolic links that are followed in one path. It is the same limit as in Linux, and ends a cycle. */
    private static final int MAX_LINKS = 40;

    private int followed;

    private Links() {}

    static Path follow(Path path) throws IOException {
        return new Links().resolve(path.toAbsolutePath());
    }

    private Path resolve(Path path) throws IOException {
        Path existing = path;
        while (!Files.exists(existing) && existing.getParent() != null) {
            if (Files.isSymbolicLink(existing)) {
                if (++followed > MAX_LINKS) {
                    throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
                }
                Path target = existing.resolveSibling(Files.readSymbolicLink(existing));
                return resolve(target).resolve(existing.relativize(path));
            }
            if (existing.endsWith("..")) {
                throw new NoSuchFileException(existing.getParent().toString());
            }
            existing = existing.getParent();
        }
        return existing.toRealPath().resolve(existing.relativize(path));
    }
}
