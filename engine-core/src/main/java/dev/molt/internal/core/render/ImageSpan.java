package dev.molt.internal.core.render;

/**
 * One axis of an image draw: the source range and its destination on the canvas, cropped to the image's size. It is
 * mutable, so that drawing need not allocate.
 */
final class ImageSpan {
    float partStart;
    float partLength;
    float start;

    /** Negative if the image is mirrored. */
    float length;

    /**
     * Sets the source range ({@code from}, {@code count}) and its destination ({@code at}, {@code size}). The source is
     * cropped to an image {@code side} pixels long, and the destination in proportion. Returns whether anything is left
     * to draw.
     */
    boolean set(float from, float count, float side, float at, float size) {
        double end = (double) from + count;
        partStart = Math.max(from, 0);
        if (from >= 0 && end <= side) {
            partLength = count;
            start = at;
            length = size;
        } else {
            double scale = (double) size / count;
            partLength = (float) (Math.min(end, side) - partStart);
            start = (float) (at + ((double) partStart - from) * scale);
            length = (float) (partLength * scale);
        }
        return partLength > 0 && length != 0 && Double.isFinite(end);
    }
}
