package dev.molt.internal.core.audio;

import javax.sound.sampled.LineUnavailableException;

/**
 * The output for the mixed sound, such as the system's speakers. Only the mixer's thread calls it. If a call throws,
 * the mixer closes the sink, and tries to open it again later.
 */
public interface Sink extends AutoCloseable {
    void open() throws LineUnavailableException;

    /**
     * Outputs interleaved left and right samples, at 44,100 pairs a second. It blocks while the device's buffer is
     * full.
     */
    void write(short[] samples) throws LineUnavailableException;

    /** Releases the device. It is also called after {@link #open} has failed. */
    @Override
    void close();
}
