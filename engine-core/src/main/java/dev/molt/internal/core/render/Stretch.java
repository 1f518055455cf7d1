package dev.molt.internal.core.render;

/** How a part of an image lies on a canvas, along one axis. It is set anew for each image that is drawn. */
final class Stretch {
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

    /** Leaves out what lies beyond the image's {@code side} pixels. Returns whether anything is left to draw. */
    boolean set(double partStart, double partLength, int side, double start, double length) {
        double partEnd = partStart + partLength;
        double from = Math.max(partStart, 0);
        double to = Math.min(partEnd, side);
        first = (int) from;
        count = (int) Math.ceil(to) - first;
        density = partLength / length;
        anchor = start;
        offset = partStart - first;
        // An edge that is not cut stays exactly where the script put it, which is where the next tile begins.
        double one = from == partStart ? start : start + (from - partStart) / density;
        double other = to == partEnd ? start + length : start + (to - partStart) / density;
        low = Math.min(one, other);
        high = Math.max(one, other);
        return from < to && low < high && Double.isFinite(partEnd);
    }

    /** The place in the image, counted from {@link #first}, that lies at this coordinate of the canvas. */
    double inPart(double coordinate) {
        return offset + (coordinate - anchor) * density;
    }
}
