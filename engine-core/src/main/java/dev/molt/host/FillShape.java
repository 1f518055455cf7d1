package dev.molt.host;

import org.joml.Matrix3x2dc;

/**
 * An area that a {@link RenderBackend} fills. Molt reuses the object, so it is valid only during the call. A back end
 * that draws triangles needs nothing but {@link #triangulate}.
 */
public interface FillShape {
    /** The kinds of shape. An outline or a line is centred on its path, with half of its thickness on each side. */
    enum Kind {
        /** A filled rectangle, whose corners are rounded by {@link #radius}. */
        RECT,
        RECT_OUTLINE,
        /** A filled circle whose centre is at x, y. */
        CIRCLE,
        CIRCLE_OUTLINE,
        /** A line from (x, y) to (x + width, y + height), with round ends. */
        LINE,
        /** A polygon, which may be concave or cross itself. It is filled by the non-zero winding rule. */
        POLYGON
    }

    @FunctionalInterface
    interface TriangleConsumer {
        void accept(float x1, float y1, float x2, float y2, float x3, float y3);
    }

    Kind kind();

    float x();

    float y();

    /** Returns the shape's width, which can be negative only for a line. */
    float width();

    /** Returns the shape's height, which can be negative only for a line. */
    float height();

    float radius();

    float thickness();

    /** A polygon's corners: x, y, x, y and so on. The array is the script's: do not keep or change it. */
    float[] corners();

    /**
     * Splits the shape into triangles that do not overlap, and passes them to {@code triangles} with the transform
     * applied. They may be clockwise or anticlockwise. The larger a curve is after the transform, the more triangles it
     * gets.
     */
    void triangulate(Matrix3x2dc transform, TriangleConsumer triangles);
}
