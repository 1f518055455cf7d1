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

    /** The version that failed while playing, if any. Only the mixer's thread uses this. */
    private @Nullable Clip damaged;

    SoundFile(String name, Log log) {
        this.name = name;
        this.log = log;
    }

    boolean isDamaged(Clip version) {
        return version == damaged;
    }

    /** Gives one warning for a version that failed while it was playing. */
    void reportDamage(@Nullable Clip version, Exception problem) {
        if (version != damaged) {
            damaged = version;
            log.warn("assets/" + name + " cannot be played to its end: " + problem.getMessage() + ". Export it again.");
        }
    }
}
