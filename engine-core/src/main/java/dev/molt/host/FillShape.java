package dev.molt.host;

import org.joml.Matrix3x2dc;

/**
 * An area that a {@link RenderBackend} fills. There is one kind for each shape of {@link dev.molt.Canvas}, with the same
 * numbers. No size is negative, and an outline's thickness lies half inside and half outside.
 */
public sealed interface FillShape {
    record Rect(float x, float y, float width, float height) implements FillShape {}

    record RoundRect(float x, float y, float width, float height, float radius) implements FillShape {}

    record RectOutline(float x, float y, float width, float height, float thickness) implements FillShape {}

    record Circle(float x, float y, float radius) implements FillShape {}

    record CircleOutline(float x, float y, float radius, float thickness) implements FillShape {}

    /** Its ends are round. */
    record Segment(float x1, float y1, float x2, float y2, float thickness) implements FillShape {}

    /** It may be concave or cross itself, and is filled by the non-zero rule. The array is the script's: do not keep it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Polygon(float[] corners) implements FillShape {}

    @FunctionalInterface
    interface TriangleConsumer {
        void accept(float x1, float y1, float x2, float y2, float x3, float y3);
    }

    /**
     * Gives transformed triangles that cover the shape without overlapping, wound either way. Curves get as many as
     * their size after the transform needs.
     */
    default void triangulate(Matrix3x2dc transform, TriangleConsumer triangles) {
        new Triangulator(transform, triangles).add(this);
    }
}
