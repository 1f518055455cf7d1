package dev.molt.internal.history;

import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.CodeVersion;
import java.util.List;
import java.util.Set;

/**
 * A point that the game can go back to: a snapshot of its state, with the code that it was running.
 *
 * @param events how many of the commands and reloads after {@code frame} had already happened
 * @param classesInUse the classes of scripts and libraries that had been initialized, or had failed to be
 * @param savedGames the bytes of the saved games that the play had written. The snapshot keeps them in memory but
 *     leaves them out of its size, so the timeline adds them from here
 * @param region the JVM's default locales and time zone, which a game's language menu may set
 */
record Moment(
        long frame,
        int events,
        Snapshot snapshot,
        CodeVersion code,
        Set<Class<?>> classesInUse,
        List<byte[]> savedGames,
        RegionalSettings region) {
    /**
     * The earliest frame that can be reached from here. "Frame 10" means the world before any command that ran after
     * frame 10, so a moment that includes such a command can only reach frame 11.
     */
    long firstFrame() {
        return events == 0 ? frame : frame + 1;
    }
}
