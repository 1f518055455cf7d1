package dev.molt.audio;

/** One playing of a sound. It stays safe to use once that has ended. */
public interface Sound {
    float volume();

    /** 1 is as recorded, and 0 is silent. It is kept from 0 to 16. Returns this sound. */
    Sound setVolume(float factor);

    float pitch();

    /** 2 is an octave higher, and twice as fast. It is kept from 1/16 to 16. Returns this sound. */
    Sound setPitch(float factor);

    /** May be repeated. */
    void stop();
}
