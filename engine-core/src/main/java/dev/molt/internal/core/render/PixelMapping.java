package dev.molt.internal.core.render;

/** Maps a canvas's coordinates to an image's pixels, along one axis. {@link Blitter} reuses it for each image. */
final class PixelMapping {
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
