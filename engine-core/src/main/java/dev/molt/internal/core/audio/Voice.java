package dev.molt.internal.core.audio;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One sound in the mixer. The game thread steers it through the volatile fields, and only the mixer's thread calls
 * {@link #addTo}.
 */
final class Voice {
    /** The script's sound, from which this voice takes its volume, pitch and pan. Only the game thread uses this. */
    LiveSound sound;

    private final SoundFile file;
    private final boolean loops;

    private volatile float wantedLeft;
    private volatile float wantedRight;
    private volatile float pitch = 1;
    private volatile boolean held = true;
    private volatile boolean ending;
    private volatile boolean over;

    private @Nullable Clip clip;
    private @Nullable Resampler samples;
    private float left;
    private float right;

    Voice(LiveSound sound, SoundFile file, boolean loops) {
        this.sound = sound;
        this.file = file;
        this.loops = loops;
    }

    void follow(float masterVolume, boolean playing) {
        if (sound.isStopped()) {
            end();
        }
        // Panning turns the opposite speaker down, and never turns one up. So a centred sound plays at its full volume
        // on both.
        float gain = sound.volume() * masterVolume;
        wantedLeft = gain * Math.min(1, 1 - sound.pan());
        wantedRight = gain * Math.min(1, 1 + sound.pan());
        pitch = sound.pitch();
        held = !playing;
    }

    void end() {
        ending = true;
    }

    boolean isEnding() {
        return ending;
    }

    /**
     * Whether this sound has ended, so that it can be removed from the mixer. That is so once it has played to its end,
     * has faded out after a stop, or is a one-shot effect whose file cannot be played.
     */
    boolean isOver() {
        return over;
    }

    /**
     * Mixes this voice's next samples into the block. Any change of loudness, including a stop or a pause, is faded
     * over the block, as a sudden change would click.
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
            float toLeft = fades ? 0 : wantedLeft;
            float toRight = fades ? 0 : wantedRight;
            if (samples != null && (left > 0 || right > 0 || !fades)) {
                ends |= !samples.addTo(block, pitch, left, right, toLeft, toRight);
            }
            left = toLeft;
            right = toRight;
            if (outdated || ends) {
                samples = null;
            }
        } catch (IOException | RuntimeException problem) {
            // A long file is decoded while it plays, so damage may show only now. A looping sound stays in the mixer,
            // silently, so that it can play again once the file is fixed.
            file.reportDamage(clip, problem);
            samples = null;
            ends |= !loops;
        }
        if (ends) {
            over = true;
        }
    }

    /**
     * Starts playback if the sound file has been loaded. If the file is missing or damaged, a one-shot effect ends,
     * whereas a looping sound stays silent until the file is fixed.
     */
    private void begin() throws IOException {
        boolean wasRead = file.wasRead;
        clip = file.clip;
        if (clip != null && !file.isDamaged(clip)) {
            samples = new Resampler(clip, loops);
            left = wantedLeft;
            right = wantedRight;
        } else if (wasRead && !loops) {
            over = true;
        }
    }
}
