package dev.molt.storage;

import org.jspecify.annotations.Nullable;

/**
 * The game's saved files. A name is a plain file name, or several with slashes between them; one that would leave the folder, or that
 * some system cannot store, is refused. A failure of the disk throws {@link java.io.UncheckedIOException}. Safe on any thread.
 */
public interface Storage {
    /** Returns once the content is on the disk. After a crash or a throw, the file is whole, with the old content or the new. */
    void write(String name, byte[] content);

    /** Null if there is no such file. */
    byte @Nullable [] read(String name);

    /** Does nothing if there is no such file. */
    void delete(String name);
}
