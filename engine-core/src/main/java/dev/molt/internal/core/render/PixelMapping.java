package dev.molt.internal.core.render;

/** Maps a canvas's coordinates to an image's pixels, along one axis. It is reused for each image. */
public final class PixelMapping {
    /**
     * Round numbers often put an edge right on the pixels' centres, where rounding errors would decide between two
     * tiles. So every centre is shifted by this small, odd amount, which puts it clearly inside one of them.
     */
    private static final double NUDGE = 0.000237;

    /** The first of the image's pixels that the part touches, and how many it touches. */
    int first;

    int count;

    /** The canvas's coordinates of the two edges, the lower first. */
    double low;

    double high;

    /** The image's pixels for each unit of the canvas; negative if mirrored. */
    double density;

    private double anchor;
    private double offset;

    /** Where within a picture's pixel an image is sampled, if its transform has that determinant. */
    public static double centre(double determinant) {
        // At full size, half a pixel rounds up, as in Math.round. Otherwise it rounds down, as where Java2D scales.
        return Math.abs(determinant) == 1 ? 0.5 - NUDGE : 0.5 + NUDGE;
    }

    void set(double partStart, double partLength, int side, double start, double length) {
        first = (int) partStart;
        // Rounding can take the end of a cropped part just past the image.
        count = Math.min(side, (int) Math.ceil(partStart + partLength)) - first;
        density = partLength / length;
        anchor = start;
        offset = partStart - first;
        low = Math.min(start, start + length);
        high = Math.max(start, start + length);
    }

    /** The position in the image, counted from {@link #first}, that lies at this coordinate of the canvas. */
    double inPart(double coordinate) {
        return offset + (coordinate - anchor) * density;
    }
}
