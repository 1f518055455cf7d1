package dev.molt.host;

import org.joml.Matrix3x2dc;

/**
 * An area that a {@link RenderBackend} fills. Molt reuses the object, so it is valid only during the call. A back end
 * that draws triangles needs nothing but {@link #triangulate}.
 */
public interface FillShape {
    /** The thickness of an outline or a line lies half on either side of it. */
    enum Kind {
        /** Its corners have the {@link #radius}. */
        RECT,
        RECT_OUTLINE,
        /** It lies about x and y. */
        CIRCLE,
        CIRCLE_OUTLINE,
        /** It runs from x, y to x + width, y + height, and its ends are round. */
        LINE,
        /** It may be concave or cross itself, and is filled by the non-zero rule. */
        POLYGON
    }

    @FunctionalInterface
    interface TriangleConsumer {
        void accept(float x1, float y1, float x2, float y2, float x3, float y3);
    }

    Kind kind();

    float x();

    float y();

    /** Only a line's may be negative. */
    float width();

    /** Only a line's may be negative. */
    float height();

    float radius();

    float thickness();

    /** A polygon's corners: x, y, x, y and so on. The array is the script's: do not keep or change it. */
    float[] corners();

    /**
     * Gives transformed triangles that cover the shape without overlapping, wound either way. Curves get as many as
     * their size after the transform needs.
     */
    void triangulate(Matrix3x2dc transform, TriangleConsumer triangles);
}
