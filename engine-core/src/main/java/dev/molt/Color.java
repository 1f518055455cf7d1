package dev.molt;

import dev.molt.internal.core.tick.Channel;

/** An sRGB colour whose alpha is not premultiplied. Each channel runs from 0 to 1. */
public record Color(float r, float g, float b, float a) {
    public static final Color BLACK = new Color(0, 0, 0);
    public static final Color WHITE = new Color(1, 1, 1);
    public static final Color RED = new Color(1, 0, 0);
    public static final Color GREEN = new Color(0, 1, 0);
    public static final Color BLUE = new Color(0, 0, 1);
    public static final Color YELLOW = new Color(1, 1, 0);

    /** An opaque colour. */
    public Color(float r, float g, float b) {
        this(r, g, b, 1);
    }

    /** Reads {@code #rrggbb} or {@code #rrggbbaa}. */
    public static Color hex(String text) {
        if (!text.matches("#(\\p{XDigit}{2}){3,4}")) {
            throw new MoltException("'" + text + "' is not a colour. Write #rrggbb or #rrggbbaa.");
        }
        return new Color(part(text, 1), part(text, 3), part(text, 5), text.length() > 7 ? part(text, 7) : 1);
    }

    public Color withAlpha(float alpha) {
        return new Color(r, g, b, alpha);
    }

    /**
     * Interpolates each channel, alpha included. A fraction of 0 gives exactly this colour, and 1 gives {@code to}. A
     * fraction outside that range is not clamped.
     */
    public Color lerp(Color to, float fraction) {
        return new Color(
                Channel.lerp(r, to.r, fraction),
                Channel.lerp(g, to.g, fraction),
                Channel.lerp(b, to.b, fraction),
                Channel.lerp(a, to.a, fraction));
    }

    private static float part(String text, int at) {
        return Integer.parseInt(text, at, at + 2, 16) / 255f;
    }
}
