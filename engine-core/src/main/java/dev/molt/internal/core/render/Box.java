package dev.molt.internal.core.render;

import org.joml.Matrix3x2dc;
import org.joml.Vector4f;

/** An axis-aligned bounding box. It is mutable, so that drawing need not allocate. A new one is empty. */
public final class Box {
    public double left = Double.POSITIVE_INFINITY;
    public double top = Double.POSITIVE_INFINITY;
    public double right = Double.NEGATIVE_INFINITY;
    public double bottom = Double.NEGATIVE_INFINITY;

    static Box of(double x, double y, double width, double height) {
        return new Box().add(x, y).add(x + width, y + height);
    }

    public void set(double left, double top, double right, double bottom) {
        this.left = left;
        this.top = top;
        this.right = right;
        this.bottom = bottom;
    }

    void set(Box other) {
        set(other.left, other.top, other.right, other.bottom);
    }

    /** Shrinks this box to its overlap with the other. If they do not overlap, this box becomes empty. */
    public void intersect(Box other) {
        left = Math.min(Math.max(left, other.left), other.right);
        top = Math.min(Math.max(top, other.top), other.bottom);
        right = Math.max(left, Math.min(right, other.right));
        bottom = Math.max(top, Math.min(bottom, other.bottom));
    }

    /** Whether the box has no area. That includes a box with a NaN coordinate. */
    public boolean isEmpty() {
        return !(left < right && top < bottom);
    }

    /** Grows to hold the point, unless that is not finite. */
    Box add(double x, double y) {
        if (Double.isFinite(x + y)) {
            left = Math.min(left, x);
            top = Math.min(top, y);
            right = Math.max(right, x);
            bottom = Math.max(bottom, y);
        }
        return this;
    }

    /** Grows to hold the transformed point. */
    Box add(Matrix3x2dc by, double x, double y) {
        return add(by.m00() * x + by.m10() * y + by.m20(), by.m01() * x + by.m11() * y + by.m21());
    }

    /** Becomes the bounds of the rectangle with these opposite corners, once that is transformed. */
    public void around(Matrix3x2dc by, double x1, double y1, double x2, double y2) {
        spanX(by.m00(), by.m10(), by.m20(), x1, y1, x2, y2);
        spanY(by.m01(), by.m11(), by.m21(), x1, y1, x2, y2);
    }

    /** Becomes the bounds of all points that the transform maps into the area. Returns false if it has no inverse. */
    boolean aroundInverse(Matrix3x2dc by, Box area) {
        double determinant = by.determinant();
        double x1 = area.left - by.m20();
        double y1 = area.top - by.m21();
        double x2 = area.right - by.m20();
        double y2 = area.bottom - by.m21();
        spanX(by.m11() / determinant, -by.m10() / determinant, 0, x1, y1, x2, y2);
        spanY(-by.m01() / determinant, by.m00() / determinant, 0, x1, y1, x2, y2);
        return Double.isFinite(left + top + right + bottom);
    }

    Vector4f roundedOutwards(Vector4f into) {
        return into.set(atMost(left), atMost(top), -atMost(-right), -atMost(-bottom));
    }

    private static float atMost(double value) {
        float nearest = (float) value;
        return nearest > value ? Math.nextDown(nearest) : nearest;
    }

    /**
     * Sets {@code left} and {@code right} to the minimum and maximum of {@code perX * x + perY * y + shift}, over the
     * rectangle with the corners (x1, y1) and (x2, y2).
     */
    private void spanX(double perX, double perY, double shift, double x1, double y1, double x2, double y2) {
        left = Math.min(perX * x1, perX * x2) + Math.min(perY * y1, perY * y2) + shift;
        right = Math.max(perX * x1, perX * x2) + Math.max(perY * y1, perY * y2) + shift;
    }

    private void spanY(double perX, double perY, double shift, double x1, double y1, double x2, double y2) {
        top = Math.min(perX * x1, perX * x2) + Math.min(perY * y1, perY * y2) + shift;
        bottom = Math.max(perX * x1, perX * x2) + Math.max(perY * y1, perY * y2) + shift;
    }
}
