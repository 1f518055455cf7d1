package dev.molt.internal.core.render;

import java.util.Arrays;

/** The corners of a closed line, in a picture's pixels. It is reused, so that drawing need not allocate. */
public final class Contour {
    /** Corners that are closer than this count as one, as the side between them would have no direction. */
    private static final double SAME_POINT = 1e-4;

    private double[] points = new double[64];
    private int size;

    public int size() {
        return size;
    }

    public double x(int corner) {
        return points[2 * corner];
    }

    public double y(int corner) {
        return points[2 * corner + 1];
    }

    public int after(int corner) {
        return corner + 1 == size ? 0 : corner + 1;
    }

    /** Positive if the corners run clockwise on the screen, and else negative. */
    public double signedArea() {
        double sum = 0;
        for (int i = 2; i < size; i++) {
            sum += turn(0, i - 1, i);
        }
        return sum / 2;
    }

    public double length() {
        double sum = 0;
        for (int i = 0; i < size; i++) {
            sum += sideLength(i);
        }
        return sum;
    }

    /** The length of the side that begins at that corner. */
    public double sideLength(int corner) {
        double across = x(after(corner)) - x(corner);
        double down = y(after(corner)) - y(corner);
        return Math.sqrt(across * across + down * down);
    }

    /** Positive if the way through the three corners turns clockwise on the screen, and zero if it is straight. */
    public double turn(int first, int second, int third) {
        return (x(second) - x(first)) * (y(third) - y(first)) - (x(third) - x(first)) * (y(second) - y(first));
    }

    /**
     * Returns the x at which a side of the polygon, extended if need be, reaches the given y. {@code side} is the index
     * of the corner at which the side begins. The side must not be horizontal.
     */
    double xAt(int side, double y) {
        double share = (y - y(side)) / (y(after(side)) - y(side));
        return x(side) + share * (x(after(side)) - x(side));
    }

    public void findBounds(Box into) {
        into.set(x(0), y(0), x(0), y(0));
        for (int i = 1; i < size; i++) {
            into.add(x(i), y(i));
        }
    }

    /** Clamps each corner's x to {@code least..mostX}, and its y to {@code least..mostY}. */
    public void clamp(double least, double mostX, double mostY) {
        for (int i = 0; i < size; i++) {
            points[2 * i] = Math.max(least, Math.min(mostX, x(i)));
            points[2 * i + 1] = Math.max(least, Math.min(mostY, y(i)));
        }
    }

    void clear() {
        size = 0;
    }

    void add(double x, double y) {
        if (size > 0 && isAt(size - 1, x, y)) {
            return;
        }
        if (2 * size == points.length) {
            points = Arrays.copyOf(points, 4 * size);
        }
        points[2 * size] = x;
        points[2 * size + 1] = y;
        size++;
    }

    /**
     * Finishes the contour, and drops a last corner that repeats the first. If the area is NaN or infinite, the contour
     * is emptied.
     */
    void close() {
        if (size > 1 && isAt(0, x(size - 1), y(size - 1))) {
            size--;
        }
        if (!Double.isFinite(signedArea())) {
            size = 0;
        }
    }

    private boolean isAt(int corner, double x, double y) {
        return Math.abs(x(corner) - x) + Math.abs(y(corner) - y) < SAME_POINT;
    }
}
