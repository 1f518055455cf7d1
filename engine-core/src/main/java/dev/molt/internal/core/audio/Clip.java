package dev.molt.internal.core.audio;

import java.io.IOException;

/**
 * The sound data from one version of a sound file. It is immutable, so it can be played many times at once. In this
 * package, a <em>frame</em> of sound is one sample for each channel.
 */
public interface Clip {
    interface Reader {
        /**
         * Fills the array with the next samples, alternating left and right. Returns the number of such pairs, which is
         * 0 only at the clip's end.
         */
        int read(float[] stereo) throws IOException;
    }

    /** The sample rate, in samples per second for each channel. */
    float rate();

    long frames();

    Reader open() throws IOException;
}
