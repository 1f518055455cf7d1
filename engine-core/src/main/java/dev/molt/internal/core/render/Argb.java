package dev.molt.internal.core.render;

/**
 * Arithmetic on pixels whose colours are multiplied by their alpha already. It works on a pixel's four channels at once,
 * spread over a long, and rounds as Java2D does.
 */
final class Argb {
    /** A factor or share that stands for 1. */
    static final int WHOLE = 256;

    private static final long CHANNELS = 0x00FF00FF00FF00FFL;
    private static final long HALVES = 0x0080008000800080L;

    private Argb() {}

    static int premultiplied(int straight) {
        return times(straight | 0xFF000000, straight >>> 24);
    }

    /** The reverse of {@link #premultiplied}, for a pixel that is not wholly transparent. */
    static int straight(int pixel) {
        int alpha = pixel >>> 24;
        int result = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            result |= (((pixel >>> shift) & 0xFF) * 255 + alpha / 2) / alpha << shift;
        }
        return result;
    }

    static int over(int above, int below) {
        return above + times(below, ~above >>> 24);
    }

    /** Each factor runs from 0 to {@link #WHOLE}. */
    static int tinted(int pixel, int alpha, int red, int green, int blue) {
        int alphaAndGreen = ((pixel >>> 8) & 0xFF0000) * alpha + ((pixel >>> 8) & 0xFF) * green + 0x800080;
        int redAndBlue = (pixel & 0xFF0000) * red + (pixel & 0xFF) * blue + 0x800080;
        return (alphaAndGreen & 0xFF00FF00) | ((redAndBlue >>> 8) & 0xFF00FF);
    }

    /** The share of the second pixel runs from 0 to {@link #WHOLE}. */
    static int mixed(int first, int second, int share) {
        return packed((spread(first) * (WHOLE - share) + spread(second) * share + HALVES) >>> 8);
    }

    /** Each channel times {@code factor / 255}, rounded. */
    private static int times(int pixel, int factor) {
        long product = spread(pixel) * factor + HALVES;
        return packed((product + ((product >>> 8) & CHANNELS)) >>> 8);
    }

    private static long spread(int pixel) {
        long bits = Integer.toUnsignedLong(pixel);
        return (bits | (bits << 24)) & CHANNELS;
    }

    private static int packed(long spread) {
        long channels = spread & CHANNELS;
        return (int) (channels | (channels >>> 24));
    }
}
