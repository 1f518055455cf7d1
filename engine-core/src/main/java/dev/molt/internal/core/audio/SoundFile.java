package dev.molt.internal.core.audio;

import dev.molt.internal.core.report.Log;
import org.jspecify.annotations.Nullable;

/** One sound file in assets/, and its last good version. {@link SoundLoader}'s thread sets the volatile fields. */
final class SoundFile {
    volatile @Nullable Clip clip;

    /** Whether the first attempt to read the file has ended. */
    volatile boolean wasRead;

    private final String name;
    private final Log log;

    /**
     * The version of this sound file that could not be decoded to its end while it played, or null if there is none.
     * Only the mixer's thread uses this.
     */
    private @Nullable Clip damaged;

    SoundFile(String name, Log log) {
        this.name = name;
        this.log = log;
    }

    boolean isDamaged(Clip version) {
        return version == damaged;
    }

    /**
     * Marks a version of this sound file as damaged, because decoding it failed during playback, and logs a warning.
     * Further calls for the same version do nothing.
     */
    void reportDamage(@Nullable Clip version, Exception problem) {
        if (version != damaged) {
            damaged = version;
            log.warn("assets/" + name + " cannot be played to its end: " + problem.getMessage() + ". Export it again.");
        }
    }
}
