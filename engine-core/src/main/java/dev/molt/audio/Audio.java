package dev.molt.audio;

/** Plays WAV and Ogg Vorbis files from assets/. No call waits or throws: a bad file gives one warning, and silence. */
public interface Audio {
    /** Plays the sound once, beside any others. */
    Sound play(String asset);

    /** Plays the file in an endless loop, in place of the music so far. If that is the same file, it simply goes on. */
    Sound music(String asset);

    float volume();

    /** Multiplies the volume of every sound and of the music. It is 1 when play begins. */
    void setVolume(float factor);
}
