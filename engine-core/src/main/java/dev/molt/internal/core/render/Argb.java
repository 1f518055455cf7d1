package dev.molt.internal.core.render;

/**
 * Arithmetic on ARGB pixels with premultiplied alpha. It works on two channels at once, each in
 * one half of an int, and rounds as Java2D does.
 */
final class Argb {
    /** Tint factors and interpolation weights are fixed-point numbers, in which this value stands for 1.0. */
    static final int WHOLE = 256;

    private static final int LOW_BYTES = 0x00FF00FF;
    private static final int HIGH_BYTES = 0xFF00FF00;
    private static final int ROUNDING = 0x00800080;

    private Argb() {}

    /**
     * Packs four channels, each from 0 to 1, into an ARGB int. The channels are clamped, because a color animation
     * whose easing overshoots can take them out of range.
     */
    static int of(float red, float green, float blue, float alpha) {
        return channel(alpha) << 24 | channel(red) << 16 | channel(green) << 8 | channel(blue);
    }

    private static int channel(float part) {
        return Math.max(0, Math.min(255, Math.round(part * 255)));
    }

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

    /** Adds the red, green and blue of {@code light}, each up to 255. The alpha stays that of {@code below}. */
    static int plus(int light, int below) {
        int redAndBlue = (light & LOW_BYTES) + (below & LOW_BYTES);
        int green = (light & 0xFF00) + (below & 0xFF00);
        int carries = (redAndBlue & 0x0100_0100) | (green & 0x1_0000);
        return (below & 0xFF00_0000) | (redAndBlue & LOW_BYTES) | (green & 0xFF00) | ((carries >>> 8) * 0xFF);
    }

    /**
     * As {@link #plus}, but {@code below} and the result have straight (not premultiplied) alpha. In a valid
     * premultiplied pixel no colour channel exceeds the alpha, so the sum's alpha is raised to its brightest channel if
     * necessary.
     */
    static int plusOnTranslucent(int light, int below) {
        int sum = plus(light, premultiplied(below));
        int alpha = Math.max(Math.max(sum >>> 24, sum >>> 16 & 0xFF), Math.max(sum >>> 8 & 0xFF, sum & 0xFF));
        return alpha == 0 ? 0 : straight(alpha << 24 | (sum & 0xFF_FFFF));
    }

    /** Multiplies each channel by its factor, which runs from 0 to {@link #WHOLE}. */
    static int tinted(int pixel, int alpha, int red, int green, int blue) {
        int alphaAndGreen = ((pixel >>> 8) & 0xFF0000) * alpha + ((pixel >>> 8) & 0xFF) * green + ROUNDING;
        int redAndBlue = (pixel & 0xFF0000) * red + (pixel & 0xFF) * blue + ROUNDING;
        return joined(alphaAndGreen, redAndBlue);
    }

    /** Interpolates: a share of 0 gives the first pixel, and {@link #WHOLE} the second. */
    static int mixed(int first, int second, int share) {
        int rest = WHOLE - share;
        return joined(
                ((first >>> 8) & LOW_BYTES) * rest + ((second >>> 8) & LOW_BYTES) * share + ROUNDING,
                (first & LOW_BYTES) * rest + (second & LOW_BYTES) * share + ROUNDING);
    }

    /** Each channel times {@code factor / 255}, rounded. */
    private static int times(int pixel, int factor) {
        return joined(timesPair((pixel >>> 8) & LOW_BYTES, factor), timesPair(pixel & LOW_BYTES, factor));
    }

    /**
     * Multiplies two packed channels by {@code factor / 255}, and leaves each result in the high byte of its 16-bit
     * half. Adding a 256th of the product makes up for dividing by 256 instead of 255.
     */
    private static int timesPair(int pair, int factor) {
        int product = pair * factor + ROUNDING;
        return product + ((product >>> 8) & LOW_BYTES);
    }

    /** Packs four channels into a pixel. Each argument holds two 16-bit values, whose high bytes are the channels. */
    private static int joined(int alphaAndGreen, int redAndBlue) {
        return (alphaAndGreen & HIGH_BYTES) | ((redAndBlue >>> 8) & LOW_BYTES);
    }
}
