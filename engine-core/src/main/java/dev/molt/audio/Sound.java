package dev.molt.audio;

/** A sound that is playing. Its methods are harmless once it has ended. */
public interface Sound {
    float volume();

    /**
     * Sets the volume, where 1 is as recorded and 0 is silent. It is clamped to the range from 0 to 16. Returns this
     * sound.
     */
    Sound setVolume(float factor);

    float pitch();

    /**
     * Sets the pitch, where 2 is an octave higher and twice as fast. It is clamped to the range from 1/16 to 16.
     * Returns this sound.
     */
    Sound setPitch(float factor);

    float pan();

    /** From -1 for the left speaker alone to 1 for the right one. It is clamped to that range. Returns this sound. */
    Sound setPan(float position);

    /** Stops the sound for good. It does nothing if the sound has already ended. */
    void stop();
}
