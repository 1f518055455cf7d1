package dev.molt.internal.core.audio;

import java.io.IOException;

/** One version of a sound file. It never changes, and any number of voices may read it at once. */
interface Clip {
    interface Reader {
        /** Puts the next frames at the array's start, left and right in turn. Returns how many, which is 0 only at the end. */
        int read(float[] stereo) throws IOException;
    }

    /** Frames to the second. */
    float rate();

    long frames();

    Reader open() throws IOException;
}
