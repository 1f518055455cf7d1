package dev.molt.storage;

import org.jspecify.annotations.Nullable;

/**
 * The game's saved files. A name is a plain file name, or several with slashes between them; one that would leave the
 * folder, or that some system cannot store, is refused. A failure of the disk throws
 * {@link java.io.UncheckedIOException}. Safe on any thread.
 */
public interface Storage {
    /**
     * Returns once the content is on the disk. After a crash or a throw, the file is whole, with the old content or the
     * new.
     */
    void write(String name, byte[] content);

    /** Returns the file's content, or null if there is no such file. */
    byte @Nullable [] read(String name);

    /**
     * Writes the record as JSON, as safely as {@link #write}. If the file has values for components that the record no
     * longer declares, those stay in it. If anything else in the old file could not be read as this record, that file
     * is first copied to {@code NAME.bak}.
     *
     * @throws dev.molt.MoltException if a record component's type cannot be saved, such as an actor or a plain class
     */
    void writeRecord(String name, Record value);

    /**
     * Reads a record that {@link #writeRecord} wrote, even if the record class has changed since. A record component
     * that the file lacks gets its value from {@code defaults}. So does one whose saved value no longer fits its type,
     * with a warning. A renamed component is also found under its {@link dev.molt.FormerName}, whether you wrote that
     * annotation or Molt inferred the rename.
     *
     * <p>If the file is missing or damaged, the result is a copy of the defaults. A damaged file also logs a warning.
     */
    <R extends Record> R readRecord(String name, R defaults);

    /**
     * As {@link #readRecord(String, Record)}, but null if the file is missing or damaged. The defaults are those of the
     * record's constructor without arguments, or else zero and empty values.
     */
    <R extends Record> @Nullable R readRecord(String name, Class<R> type);

    /** Deletes the file, if it exists. */
    void delete(String name);
}
