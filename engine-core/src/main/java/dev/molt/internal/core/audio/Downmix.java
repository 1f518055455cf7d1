package dev.molt.internal.core.audio;

import java.util.List;

/** Mixes any number of channels, such as mono or 5.1 surround, into stereo. */
final class Downmix {
    /**
     * The speaker layouts of WAV files with one channel, two, and so on. L and R are the front speakers, l and r the
     * rear or side ones, C is the center or the subwoofer, and M is mono.
     */
    private static final List<String> LAYOUTS =
            List.of("M", "LR", "LRC", "LRlr", "LRClr", "LRCClr", "LRCCClr", "LRCClrlr");

    private static final float HALF_POWER = (float) Math.sqrt(0.5);

    private final float[] left;
    private final float[] right;

    Downmix(int channels) {
        String speakers = channels <= LAYOUTS.size() ? LAYOUTS.get(channels - 1) : "C".repeat(channels);
        left = new float[channels];
        right = new float[channels];
        for (int i = 0; i < channels; i++) {
            left[i] = share(speakers.charAt(i), "ML", "Cl");
            right[i] = share(speakers.charAt(i), "MR", "Cr");
        }
    }

    /**
     * Adds one channel's sample to a stereo frame. It is clamped first, because a file of floats may hold NaN or
     * infinity, which would silence the whole mix.
     */
    void add(float sample, int channel, float[] stereo, int frame) {
        float usable = Float.isNaN(sample) ? 0 : Math.max(-2, Math.min(2, sample));
        stereo[2 * frame] += usable * left[channel];
        stereo[2 * frame + 1] += usable * right[channel];
    }

    private static float share(char speaker, String full, String partial) {
        return full.indexOf(speaker) >= 0 ? 1 : partial.indexOf(speaker) >= 0 ? HALF_POWER : 0;
    }
}
