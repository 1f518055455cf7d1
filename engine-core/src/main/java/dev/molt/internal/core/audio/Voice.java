package dev.molt.internal.core.audio;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One sound in the mixer. The game thread steers it through the volatile fields, and only the mixer's thread calls
 * {@link #addTo}.
 */
final class Voice {
    /** The sound whose settings this voice plays. Only the game thread uses this. */
    LiveSound sound;

    private final SoundFile file;
    private final boolean loops;

    private volatile float wantedGain;
    private volatile float pitch = 1;
    private volatile boolean held = true;
    private volatile boolean ending;
    private volatile boolean over;

    private @Nullable Clip clip;
    private @Nullable Resampler samples;
    private float gain;

    Voice(LiveSound sound, SoundFile file, boolean loops) {
        this.sound = sound;
        this.file = file;
        this.loops = loops;
    }

    void follow(float masterVolume, boolean playing) {
        if (sound.isStopped()) {
            end();
        }
        wantedGain = sound.volume() * masterVolume;
        pitch = sound.pitch();
        held = !playing;
    }

    void end() {
        ending = true;
    }

    boolean isEnding() {
        return ending;
    }

    /** Whether the mixer has no more use for this voice. */
    boolean isOver() {
        return over;
    }

    /**
     * Adds the next block. Each change of loudness, a stop or a pause too, is spread over the block, as a step would
     * click.
     */
    void addTo(float[] block) {
        boolean ends = ending;
        boolean quiet = ends || held;
        try {
            if (samples == null && !quiet && !over) {
                begin();
            }
            boolean outdated = loops && clip != file.clip;
            boolean fades = quiet || outdated;
            float target = fades ? 0 : wantedGain;
            if (samples != null && (gain > 0 || !fades) && !samples.addTo(block, pitch, gain, target)) {
                ends = true;
            }
            gain = target;
            if (outdated || ends) {
                samples = null;
            }
        } catch (IOException | RuntimeException problem) {
            // A long file is decoded while it plays, so damage may show only now. Music keeps its voice, so that it can
            // play again once the file is fixed.
            file.reportDamage(clip, problem);
            samples = null;
            ends |= !loops;
        }
        if (ends) {
            over = true;
        }
    }

    /**
     * Starts playback if the file is decoded. If it is unusable, an effect ends, and music waits for a fixed version.
     */
    private void begin() throws IOException {
        boolean wasRead = file.wasRead;
        clip = file.clip;
        if (clip != null && !file.isDamaged(clip)) {
            samples = new Resampler(clip, loops);
            gain = wantedGain;
        } else if (wasRead && !loops) {
            over = true;
        }
    }
}
