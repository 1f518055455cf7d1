package dev.molt.internal.history;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that changed the world between two frames. */
public sealed interface Event {
    /**
     * A command that was run during play.
     *
     * @param line the command as a replay file stores it
     * @param field the field that it sets, if any, as a canonical path with a dot before each part, so that two
     *     commands for the same field have equal paths
     * @param again runs the command again without recording it. It must hold no script's object
     * @param lineToday gives the line with the names that its scripts and fields have in the running code
     */
    record CommandRun(String line, @Nullable String field, Runnable again, Supplier<String> lineToday)
            implements Event {
        /** Creates the event for a command that names no script and no field, so that no rename changes its line. */
        public CommandRun(String line, @Nullable String field, Runnable again) {
            this(line, field, again, () -> line);
        }

        /**
         * Returns the event for a change that a saved file, such as an asset, made to the world. Its line is empty, so
         * a replay file leaves it out: a replay uses the newest files from the start.
         */
        static CommandRun forSavedFile(String subject, Runnable again) {
            return new CommandRun("", subject, again);
        }
    }

    /** A reload: either a save, or the switch to the newest code after a jump back to a frame that ran older code. */
    record Reload(int revision) implements Event {}

    /** After a jump back, the swap that lets classes be initialized again; see {@link FirstUses}. */
    record FreshClasses() implements Event {}

    /** From here on, the game reads these versions of the project's files. */
    record FilesRead(RecordedFiles.Versions versions) implements Event {}
}
