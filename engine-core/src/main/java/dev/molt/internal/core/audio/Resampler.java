package dev.molt.internal.core.audio;

import java.io.IOException;

/**
 * Converts a clip to the mixer's sample rate, at a given pitch. For a looping sound, it interpolates across the jump
 * from the end to the start, so that no click is heard there.
 */
final class Resampler {
    private static final int CHUNK_FRAMES = 512;

    private final Clip clip;
    private final boolean loops;
    private Clip.Reader reader;

    private final float[] chunk = new float[2 * CHUNK_FRAMES];
    private int chunkLength;
    private int chunkIndex;

    /**
     * Four consecutive stereo frames to interpolate between. The playback position lies between the second and the
     * third.
     */
    private final float[] window = new float[8];

    /**
     * The playback position, in sample frames, measured from the second of the four frames in {@link #window}. Each
     * time it reaches 1, the window moves on by a frame. It begins at 3, so that the window first moves three times,
     * which brings the clip's first frame to the second place.
     */
    private double offset = 3;

    private int framesPastEnd;

    Resampler(Clip clip, boolean loops) throws IOException {
        this.clip = clip;
        this.loops = loops;
        reader = clip.open();
    }

    /**
     * Mixes the clip's next frames into a block of stereo frames. Over the block, the left gain moves linearly from
     * {@code fromLeft} to {@code toLeft}, and the right one likewise. Returns false once the clip has ended.
     */
    boolean addTo(float[] block, float pitch, float fromLeft, float fromRight, float toLeft, float toRight)
            throws IOException {
        double step = (double) clip.rate() * pitch / Mixer.RATE;
        for (int i = 0; i < block.length; i += 2) {
            for (; offset >= 1; offset--) {
                advance();
            }
            if (framesPastEnd >= 3) {
                return false;
            }
            block[i] += (fromLeft + (toLeft - fromLeft) * i / block.length) * interpolate(0);
            block[i + 1] += (fromRight + (toRight - fromRight) * i / block.length) * interpolate(1);
            offset += step;
        }
        return true;
    }

    /**
     * Returns the channel's sample at the playback position, on a Catmull-Rom spline through the four frames of the
     * window.
     */
    private float interpolate(int channel) {
        float a = window[channel];
        float b = window[channel + 2];
        float c = window[channel + 4];
        float d = window[channel + 6];
        float t = (float) offset;
        return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    }

    private void advance() throws IOException {
        System.arraycopy(window, 2, window, 0, 6);
        if (chunkIndex == chunkLength && framesPastEnd == 0) {
            refill();
        }
        if (chunkIndex < chunkLength) {
            window[6] = chunk[chunkIndex++];
            window[7] = chunk[chunkIndex++];
        } else {
            window[6] = 0;
            window[7] = 0;
            framesPastEnd++;
        }
    }

    private void refill() throws IOException {
        chunkIndex = 0;
        chunkLength = 2 * reader.read(chunk);
        if (chunkLength == 0 && loops) {
            reader = clip.open();
            chunkLength = 2 * reader.read(chunk);
        }
    }
}
