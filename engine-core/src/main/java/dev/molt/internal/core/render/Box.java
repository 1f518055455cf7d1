package dev.molt.internal.core.render;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import org.joml.Vector4f;

/** The upright box around a transformed rectangle. Unlike Java2D's shapes, it is worked out without allocation. */
final class Box {
    double left;
    double top;
    double right;
    double bottom;

    /** Around where the transform takes the rectangle with these opposite corners. */
    void around(AffineTransform by, double x1, double y1, double x2, double y2) {
        spanX(by.getScaleX(), by.getShearX(), by.getTranslateX(), x1, y1, x2, y2);
        spanY(by.getShearY(), by.getScaleY(), by.getTranslateY(), x1, y1, x2, y2);
    }

    /** Around all that the transform takes into the area. Returns false if the transform has no inverse. */
    boolean aroundInverse(AffineTransform by, Rectangle area) {
        double determinant = by.getDeterminant();
        double x1 = area.x - by.getTranslateX();
        double y1 = area.y - by.getTranslateY();
        double x2 = x1 + area.width;
        double y2 = y1 + area.height;
        spanX(by.getScaleY() / determinant, -by.getShearX() / determinant, 0, x1, y1, x2, y2);
        spanY(-by.getShearY() / determinant, by.getScaleX() / determinant, 0, x1, y1, x2, y2);
        return Double.isFinite(left + top + right + bottom);
    }

    Vector4f roundedOutwards(Vector4f into) {
        return into.set(atMost(left), atMost(top), -atMost(-right), -atMost(-bottom));
    }

    /** An empty extent holds nothing yet, and becomes this box. */
    void addTo(Rectangle2D extent) {
        if (extent.isEmpty()) {
            extent.setFrameFromDiagonal(left, top, right, bottom);
        } else {
            extent.add(left, top);
            extent.add(right, bottom);
        }
    }

    private static float atMost(double value) {
        float nearest = (float) value;
        return nearest > value ? Math.nextDown(nearest) : nearest;
    }

    /** Sets the left and right to the least and greatest {@code perX * x + perY * y + shift} on the rectangle. */
    private void spanX(double perX, double perY, double shift, double x1, double y1, double x2, double y2) {
        left = Math.min(perX * x1, perX * x2) + Math.min(perY * y1, perY * y2) + shift;
        right = Math.max(perX * x1, perX * x2) + Math.max(perY * y1, perY * y2) + shift;
    }

    private void spanY(double perX, double perY, double shift, double x1, double y1, double x2, double y2) {
        top = Math.min(perX * x1, perX * x2) + Math.min(perY * y1, perY * y2) + shift;
        bottom = Math.max(perX * x1, perX * x2) + Math.max(perY * y1, perY * y2) + shift;
    }
}
