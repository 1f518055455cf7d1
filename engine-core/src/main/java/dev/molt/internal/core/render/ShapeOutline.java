package dev.molt.internal.core.render;

import dev.molt.host.FillShape;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;

/** A transformed shape as straight sides. It is reused, so that drawing need not allocate. */
public final class ShapeOutline {
    private static final int MAX_STEPS_PER_QUARTER = 128;

    public final Contour outer = new Contour();

    /** The inner edge of a hollow shape, with as many corners as {@link #outer}. It is empty for a filled shape. */
    public final Contour hole = new Contour();

    private final Matrix3x2d transform = new Matrix3x2d();
    private boolean isConvex;

    /**
     * Whether the outer contour is known to be convex. It is always false for a polygon from a script, as those are not
     * examined.
     */
    public boolean isConvex() {
        return isConvex;
    }

    public void trace(FillShape shape, Matrix3x2dc toPicture) {
        if (shape.kind() == FillShape.Kind.POLYGON) {
            tracePolygon(shape.corners(), 0, shape.corners().length, toPicture);
            return;
        }
        begin(toPicture, true);
        double radius = shape.radius();
        double half = shape.thickness() / 2.0;
        switch (shape.kind()) {
            case RECT -> box(outer, shape.x(), shape.y(), shape.width(), shape.height(), radius, steps(radius));
            case RECT_OUTLINE -> ring(shape.x(), shape.y(), shape.width(), shape.height(), half, 0);
            case LINE -> capsule(shape, half);
            default -> circle(shape.x(), shape.y(), radius, half);
        }
        outer.close();
        hole.close();
        if (hole.size() != outer.size()) {
            hole.clear();
        }
    }

    /** Sets the outline to a polygon. {@code corners} holds its x, y pairs from index {@code from} up to {@code to}. */
    public void tracePolygon(float[] corners, int from, int to, Matrix3x2dc toPicture) {
        begin(toPicture, false);
        for (int i = from; i < to; i += 2) {
            add(outer, corners[i], corners[i + 1]);
        }
        outer.close();
    }

    private void begin(Matrix3x2dc toPicture, boolean convex) {
        Space.copy(toPicture, transform);
        isConvex = convex;
        outer.clear();
        hole.clear();
    }

    /** How many straight pieces keep a quarter circle within a twentieth of a pixel of the true curve. */
    private int steps(double radius) {
        double scale = Math.max(
                Math.abs(transform.m00) + Math.abs(transform.m01), Math.abs(transform.m10) + Math.abs(transform.m11));
        return radius == 0 ? 0 : 1 + (int) Math.min(MAX_STEPS_PER_QUARTER - 1, 2.5 * Math.sqrt(radius * scale));
    }

    private void circle(double x, double y, double radius, double halfThickness) {
        if (halfThickness == 0) {
            box(outer, x - radius, y - radius, 2 * radius, 2 * radius, radius, steps(radius));
        } else {
            ring(x - radius, y - radius, 2 * radius, 2 * radius, halfThickness, steps(radius + halfThickness));
        }
    }

    /**
     * Traces the outer and inner edges of a stroked rectangle or, if {@code steps} is above zero, of a stroked circle
     * inside that rectangle. {@code half} is half the stroke's width.
     */
    private void ring(double x, double y, double width, double height, double half, int steps) {
        box(outer, x - half, y - half, width + 2 * half, height + 2 * half, Double.MAX_VALUE, steps);
        if (2 * half < Math.min(width, height)) {
            box(hole, x + half, y + half, width - 2 * half, height - 2 * half, Double.MAX_VALUE, steps);
        }
    }

    private void capsule(FillShape line, double half) {
        int steps = steps(half);
        double length = Math.sqrt((double) line.width() * line.width() + (double) line.height() * line.height());
        transform.translate(line.x(), line.y()).rotate(Math.atan2(line.height(), line.width()));
        box(outer, -half, -half, length + 2 * half, 2 * half, half, steps);
    }

    /**
     * Traces a rectangle with round corners, each made of {@code steps} straight pieces. Zero steps give sharp corners.
     * A radius of at least half the longer side gives an ellipse.
     */
    private void box(Contour into, double x, double y, double width, double height, double radius, int steps) {
        double radiusX = steps == 0 ? 0 : Math.min(radius, width / 2);
        double radiusY = steps == 0 ? 0 : Math.min(radius, height / 2);
        double stepCos = steps == 0 ? 1 : Math.cos(Math.PI / 2 / steps);
        double stepSin = steps == 0 ? 0 : Math.sin(Math.PI / 2 / steps);
        double cos = 1;
        double sin = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            double centreX = quarter == 0 || quarter == 3 ? x + width - radiusX : x + radiusX;
            double centreY = quarter < 2 ? y + height - radiusY : y + radiusY;
            add(into, centreX + radiusX * cos, centreY + radiusY * sin);
            for (int i = 0; i < steps; i++) {
                double nextCos = cos * stepCos - sin * stepSin;
                sin = sin * stepCos + cos * stepSin;
                cos = nextCos;
                add(into, centreX + radiusX * cos, centreY + radiusY * sin);
            }
        }
    }

    private void add(Contour into, double x, double y) {
        into.add(
                transform.m00 * x + transform.m10 * y + transform.m20,
                transform.m01 * x + transform.m11 * y + transform.m21);
    }
}
