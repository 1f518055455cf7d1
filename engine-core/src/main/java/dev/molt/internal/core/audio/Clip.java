package dev.molt.internal.core.audio;

import java.io.IOException;

/** One version of a sound file. It never changes, and any number of voices may read it at once. */
public interface Clip {
    interface Reader {
        /**
         * Fills the array with the next frames, as interleaved left and right samples. Returns the number of frames,
         * which is 0 only at the clip's end.
         */
        int read(float[] stereo) throws IOException;
    }

    /** The sample rate, in frames per second. */
    float rate();

    long frames();

    Reader open() throws IOException;
}
