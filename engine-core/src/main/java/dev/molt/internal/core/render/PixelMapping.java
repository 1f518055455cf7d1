package dev.molt.internal.core.render;

/** Maps a canvas's coordinates to an image's pixels, along one axis. It is reused for each image. */
public final class PixelMapping {
    /**
     * A tiny shift of the point at which each pixel is sampled. The edge between two tiles often runs exactly through
     * pixel centres, where rounding errors would decide which tile a pixel shows. The shift puts each sample clearly
     * inside one tile.
     */
    private static final double NUDGE = 0.000237;

    /** The first image pixel that the source range touches, and the number of pixels that it touches. */
    int first;

    int count;

    /**
     * Where the image's two edges lie along this axis, in canvas coordinates. {@code low} is the smaller of the two,
     * even if the image is mirrored.
     */
    double low;

    double high;

    /** How many of the image's pixels one unit of the canvas spans. It is negative if the image is mirrored. */
    double density;

    private double anchor;
    private double offset;

    /**
     * Returns the offset from a pixel's corner to the point at which it is sampled, which is just below or above 0.5.
     * {@code determinant} is that of the image's transform, and is 1 or -1 for an unscaled image.
     */
    public static double centre(double determinant) {
        // Sampling just before or after each pixel's centre decides where an image at exactly x = 10.5 begins. An
        // unscaled image begins at pixel 11, as with Math.round. A scaled one begins at pixel 10, as it does in Java2D.
        return Math.abs(determinant) == 1 ? 0.5 - NUDGE : 0.5 + NUDGE;
    }

    void set(double partStart, double partLength, int side, double start, double length) {
        first = (int) partStart;
        // Limit the range to the image's size, as a rounding error can put its end just beyond the image.
        count = Math.min(side, (int) Math.ceil(partStart + partLength)) - first;
        density = partLength / length;
        anchor = start;
        offset = partStart - first;
        low = Math.min(start, start + length);
        high = Math.max(start, start + length);
    }

    /**
     * Converts a canvas coordinate to a position in the image. The result is in the image's pixels, counted from
     * {@link #first}, where the drawn region of the image begins.
     */
    double inPart(double coordinate) {
        return offset + (coordinate - anchor) * density;
    }
}
