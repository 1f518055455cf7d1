package dev.molt.audio;

import dev.molt.Component;

/** Plays WAV and Ogg Vorbis files from assets/. No call waits, and a bad file gives one warning, and silence. */
public interface Audio {
    /** Plays the sound once, beside any others. */
    Sound play(String asset);

    /**
     * Plays the sound as an effect, again and again without a gap. It ends at {@link Sound#stop}, or when the owner is
     * removed, as a timer of that owner would.
     */
    Sound loop(Component owner, String asset);

    /**
     * Plays the file as the music, in an endless loop, and stops the previous music. If this file is already the music,
     * it continues without a restart.
     */
    Sound music(String asset);

    float volume();

    /** Multiplies the volume of every sound and of the music. It is 1 when play begins. */
    void setVolume(float factor);

    float musicVolume();

    /** Multiplies the volume of the music alone. It is 1 when play begins. */
    void setMusicVolume(float factor);

    float effectsVolume();

    /** Multiplies the volume of every sound from {@link #play} and {@link #loop}. It is 1 when play begins. */
    void setEffectsVolume(float factor);
}
