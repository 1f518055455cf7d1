package dev.molt.internal.core.audio;

import javax.sound.sampled.LineUnavailableException;

/**
 * Where the mixed sound goes. Only the mixer's thread calls it, and after a throw it closes the sink and opens it again
 * later.
 */
public interface Sink extends AutoCloseable {
    void open() throws LineUnavailableException;

    /** Takes left and right samples in turn, 44,100 pairs to the second, and waits while it has enough. */
    void write(short[] samples) throws LineUnavailableException;

    /** Releases the device. It is also called after {@link #open} has failed. */
    @Override
    void close();
}
