package dev.molt.internal.core.asset;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Checks whether a file has changed, without allocating memory as {@code java.nio} would. The stamp combines the file's
 * time and size with its folder's time, which changes when another file of the same time and size is moved over this
 * one.
 */
final class QuickStamp {
    /** The file to check. It is null for a file in a jar, which never changes. */
    private final @Nullable File file;

    private final @Nullable File folder;
    private final long stamp;

    private QuickStamp(@Nullable File file) {
        this.file = file;
        folder = file == null ? null : file.getParentFile();
        stamp = read();
    }

    /** Takes the file's stamp. Returns null if the file is neither on the default file system nor in a jar. */
    static @Nullable QuickStamp of(Path file) {
        if (file.getFileSystem().equals(FileSystems.getDefault())) {
            return new QuickStamp(file.toFile());
        }
        return file.getFileSystem().provider().getScheme().equals("jar") ? new QuickStamp(null) : null;
    }

    boolean stillHolds() {
        return read() == stamp;
    }

    private long read() {
        long mixer = 0x9E37_79B9_7F4A_7C15L;
        return file == null || folder == null
                ? 0
                : (file.lastModified() * mixer + file.length()) * mixer + folder.lastModified();
    }
}
