package dev.molt.kit;

import dev.molt.Actor;
import java.util.List;
import org.joml.Vector2fc;

/**
 * A convex shape in world space, given by a centre, some <em>half axes</em> and a radius. It is the area that the
 * centre sweeps when moved both ways along each half axis, grown by the radius. For example, a box of 10 by 4 has the
 * half axes (5, 0) and (0, 2), and a radius of 0. A circle has no half axis, a hexagon three, and an ellipse many.
 *
 * <p>So one piece of geometry, {@link MinkowskiSum}, serves every pair of shapes. Angles use {@link StrictMath}, so
 * that every machine gets the same numbers.
 */
final class ConvexShape {
    /** The limit on coordinates and lengths. Beyond it, a float is too coarse to say what touches. */
    static final double LIMIT = 1e9;

    /** Shapes that overlap by no more than this distance count as only touching. That allows for rounding errors. */
    static final double EPSILON = 1e-7;

    /**
     * A circle that is scaled unevenly is approximated by a polygon with twice this many sides, which is within 0.13%
     * of the true ellipse.
     */
    private static final int ELLIPSE_AXES = 32;

    private static final double[] NONE = {};

    double x;
    double y;
    double radius;

    /** The x and y of each half axis. */
    double[] axes = NONE;

    /** Half the shape's width, not counting the radius that rounds it. {@code coreY} is the same for its height. */
    private double coreX;

    private double coreY;

    /** Whether the shape is a circle or an axis-aligned box. */
    private boolean upright = true;

    static ConvexShape circle(double x, double y, double radius) {
        ConvexShape shape = new ConvexShape();
        shape.x = x;
        shape.y = y;
        shape.radius = radius;
        return shape;
    }

    /** Creates an axis-aligned box whose top left corner is at x, y. */
    static ConvexShape box(double x, double y, double width, double height) {
        ConvexShape shape = circle(x + width / 2, y + height / 2, 0);
        shape.axes = new double[] {width / 2, 0, 0, height / 2};
        shape.measure();
        return shape;
    }

    /** Creates a polygon. Each side must have a parallel opposite side of the same length, as in a map's cells. */
    static ConvexShape polygon(List<Vector2fc> corners) {
        int half = corners.size() / 2;
        Vector2fc first = corners.get(0);
        Vector2fc opposite = corners.get(half);
        ConvexShape shape = circle(((double) first.x() + opposite.x()) / 2, ((double) first.y() + opposite.y()) / 2, 0);
        shape.axes = new double[2 * half];
        for (int i = 0; i < half; i++) {
            shape.axes[2 * i] =
                    ((double) corners.get(i + 1).x() - corners.get(i).x()) / 2;
            shape.axes[2 * i + 1] =
                    ((double) corners.get(i + 1).y() - corners.get(i).y()) / 2;
        }
        shape.measure();
        return shape;
    }

    /**
     * Sets this shape to a circle of radius {@code round} if that is above 0, and otherwise to a box. The arguments are
     * in the actor's own space, and are transformed to world space.
     */
    void place(Actor actor, float offsetX, float offsetY, float round, float width, float height) {
        x = offsetX;
        y = offsetY;
        // The box's two half axes u and v, or two radii of the circle at a right angle.
        double ux = round > 0 ? round : width / 2.0;
        double uy = 0;
        double vx = 0;
        double vy = round > 0 ? round : height / 2.0;
        for (Actor each = actor; each != null; each = each.parent()) {
            x *= each.scaleX();
            ux *= each.scaleX();
            vx *= each.scaleX();
            y *= each.scaleY();
            uy *= each.scaleY();
            vy *= each.scaleY();
            // Turning a circle about its own centre changes nothing, and the sine is the slowest step here.
            boolean looksTheSame = round > 0 && x == 0 && y == 0 && isCircle(ux, uy, vx, vy);
            if (each.rotation() != 0 && !looksTheSame) {
                double cos = StrictMath.cos(each.rotation());
                double sin = StrictMath.sin(each.rotation());
                double turned = x * cos - y * sin;
                y = x * sin + y * cos;
                x = turned;
                turned = ux * cos - uy * sin;
                uy = ux * sin + uy * cos;
                ux = turned;
                turned = vx * cos - vy * sin;
                vy = vx * sin + vy * cos;
                vx = turned;
            }
            x += each.x();
            y += each.y();
        }
        radius = 0;
        if (!(round > 0)) {
            resize(2);
            setAxis(0, ux, uy);
            setAxis(1, vx, vy);
        } else if (isCircle(ux, uy, vx, vy)) {
            resize(0);
            radius = Math.sqrt(ux * ux + uy * uy);
        } else {
            setEllipse(ux, uy, vx, vy);
        }
        measure();
    }

    double halfWidth() {
        return coreX + radius;
    }

    double halfHeight() {
        return coreY + radius;
    }

    /** Whether the centre and the half sizes are all within {@link #LIMIT}. It is false if any of them is NaN. */
    boolean isWithinLimit() {
        return Math.abs(x) <= LIMIT && Math.abs(y) <= LIMIT && halfWidth() <= LIMIT && halfHeight() <= LIMIT;
    }

    /** The distance between the two shapes, or a negative number if they overlap. */
    double gapTo(ConvexShape other) {
        if (!upright || !other.upright) {
            return new MinkowskiSum(this, other).distanceFrom(x, y);
        }
        double alongX = Math.abs(x - other.x) - coreX - other.coreX;
        double alongY = Math.abs(y - other.y) - coreY - other.coreY;
        double cores =
                alongX > 0 && alongY > 0 ? Math.sqrt(alongX * alongX + alongY * alongY) : Math.max(alongX, alongY);
        return cores - radius - other.radius;
    }

    private static boolean isCircle(double ux, double uy, double vx, double vy) {
        double squared = ux * ux + uy * uy;
        return Math.abs(squared - vx * vx - vy * vy) + Math.abs(ux * vx + uy * vy) <= 1e-6 * squared;
    }

    private void setEllipse(double ux, double uy, double vx, double vy) {
        resize(ELLIPSE_AXES);
        double stepCos = StrictMath.cos(Math.PI / ELLIPSE_AXES);
        double stepSin = StrictMath.sin(Math.PI / ELLIPSE_AXES);
        double cos = 1;
        double sin = 0;
        for (int i = 0; i < ELLIPSE_AXES; i++) {
            double nextCos = cos * stepCos - sin * stepSin;
            double nextSin = sin * stepCos + cos * stepSin;
            double alongU = (nextCos - cos) / 2;
            double alongV = (nextSin - sin) / 2;
            setAxis(i, alongU * ux + alongV * vx, alongU * uy + alongV * vy);
            cos = nextCos;
            sin = nextSin;
        }
    }

    private void resize(int count) {
        if (axes.length != 2 * count) {
            axes = new double[2 * count];
        }
    }

    private void setAxis(int index, double alongX, double alongY) {
        axes[2 * index] = alongX;
        axes[2 * index + 1] = alongY;
    }

    private void measure() {
        coreX = 0;
        coreY = 0;
        upright = true;
        for (int i = 0; i < axes.length; i += 2) {
            coreX += Math.abs(axes[i]);
            coreY += Math.abs(axes[i + 1]);
            upright &= axes[i] == 0 || axes[i + 1] == 0;
        }
    }
}
