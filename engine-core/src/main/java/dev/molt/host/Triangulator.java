package dev.molt.host;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.joml.Matrix3x2dc;

/** Cuts shapes into triangles. An outline is an array of corners: x, y, x, y and so on. */
record Triangulator(Matrix3x2dc transform, FillShape.TriangleConsumer triangles) {
    private static final int MAX_STEPS_PER_QUARTER = 64;

    /** A polygon's side that is not horizontal. */
    private record Side(double x1, double y1, double x2, double y2) {
        double xAt(double y) {
            return x1 + (x2 - x1) * (y - y1) / (y2 - y1);
        }

        boolean spans(double y) {
            return y > Math.min(y1, y2) && y < Math.max(y1, y2);
        }
    }

    void add(FillShape shape) {
        if (shape instanceof FillShape.Rect rect) {
            fan(box(rect.x(), rect.y(), rect.width(), rect.height(), 0, 0));
        } else if (shape instanceof FillShape.RoundRect rect) {
            fan(box(rect.x(), rect.y(), rect.width(), rect.height(), rect.radius(), steps(rect.radius())));
        } else if (shape instanceof FillShape.RectOutline rect) {
            ring(rect.x(), rect.y(), rect.width(), rect.height(), rect.thickness(), 0);
        } else if (shape instanceof FillShape.Circle circle) {
            float radius = circle.radius();
            fan(box(circle.x() - radius, circle.y() - radius, 2 * radius, 2 * radius, radius, steps(radius)));
        } else if (shape instanceof FillShape.CircleOutline circle) {
            float radius = circle.radius();
            int steps = steps(radius + circle.thickness() / 2);
            ring(circle.x() - radius, circle.y() - radius, 2 * radius, 2 * radius, circle.thickness(), steps);
        } else if (shape instanceof FillShape.Segment line) {
            fan(capsule(line));
        } else {
            polygon(((FillShape.Polygon) shape).corners());
        }
    }

    /** How many straight pieces keep a quarter circle within a tenth of a pixel of the true curve. */
    private int steps(float radius) {
        double scale = Math.max(
                Math.abs(transform.m00()) + Math.abs(transform.m01()),
                Math.abs(transform.m10()) + Math.abs(transform.m11()));
        return 1 + (int) Math.min(MAX_STEPS_PER_QUARTER - 1, 2 * Math.sqrt(radius * scale));
    }

    /**
     * Returns the outline of a rectangle with round corners, each made of {@code steps} straight pieces. Zero steps
     * give sharp corners. A radius of at least half the longer side gives an ellipse.
     */
    private static float[] box(float x, float y, float width, float height, float radius, int steps) {
        if (steps == 0) {
            return new float[] {x, y, x + width, y, x + width, y + height, x, y + height};
        }
        float radiusX = Math.min(radius, width / 2);
        float radiusY = Math.min(radius, height / 2);
        float[] corners = new float[8 * (steps + 1)];
        for (int i = 0; i < corners.length / 2; i++) {
            int quarter = i / (steps + 1);
            double angle = (i - quarter) * Math.PI / 2 / steps;
            float centreX = quarter == 0 || quarter == 3 ? x + width - radiusX : x + radiusX;
            float centreY = quarter < 2 ? y + height - radiusY : y + radiusY;
            corners[2 * i] = centreX + radiusX * (float) Math.cos(angle);
            corners[2 * i + 1] = centreY + radiusY * (float) Math.sin(angle);
        }
        return corners;
    }

    private float[] capsule(FillShape.Segment line) {
        float length = (float) Math.hypot(line.x2() - line.x1(), line.y2() - line.y1());
        float cos = length == 0 ? 1 : (line.x2() - line.x1()) / length;
        float sin = length == 0 ? 0 : (line.y2() - line.y1()) / length;
        float half = line.thickness() / 2;
        float[] corners = box(-half, -half, length + 2 * half, 2 * half, half, steps(half));
        for (int i = 0; i < corners.length; i += 2) {
            float along = corners[i];
            corners[i] = line.x1() + cos * along - sin * corners[i + 1];
            corners[i + 1] = line.y1() + sin * along + cos * corners[i + 1];
        }
        return corners;
    }

    private void fan(float[] convex) {
        for (int i = 4; i < convex.length; i += 2) {
            triangle(convex[0], convex[1], convex[i - 2], convex[i - 1], convex[i], convex[i + 1]);
        }
    }

    /**
     * Triangulates the outline of a rectangle, drawn with that thickness. If {@code steps} is above zero, it
     * triangulates the outline of the circle that fits the rectangle instead.
     */
    private void ring(float x, float y, float width, float height, float thickness, int steps) {
        float half = thickness / 2;
        float[] outer = box(x - half, y - half, width + thickness, height + thickness, Float.MAX_VALUE, steps);
        if (thickness >= Math.min(width, height)) {
            fan(outer);
            return;
        }
        float[] inner = box(x + half, y + half, width - thickness, height - thickness, Float.MAX_VALUE, steps);
        for (int i = 0, last = outer.length - 2; i < outer.length; last = i, i += 2) {
            triangle(outer[last], outer[last + 1], outer[i], outer[i + 1], inner[i], inner[i + 1]);
            triangle(outer[last], outer[last + 1], inner[i], inner[i + 1], inner[last], inner[last + 1]);
        }
    }

    /**
     * Cuts the polygon horizontally at each corner and wherever two sides cross, which leaves trapezoids. Ear clipping,
     * the usual method, would fill a polygon that crosses itself differently from Molt's own window.
     */
    private void polygon(float[] corners) {
        List<Side> sides = new ArrayList<>();
        TreeSet<Double> cuts = new TreeSet<>();
        for (int i = 0, last = corners.length - 2; i < corners.length; last = i, i += 2) {
            cuts.add((double) corners[i + 1]);
            if (corners[last + 1] != corners[i + 1]) {
                Side side = new Side(corners[last], corners[last + 1], corners[i], corners[i + 1]);
                sides.forEach(other -> cutAtCrossing(side, other, cuts));
                sides.add(side);
            }
        }
        double top = cuts.first();
        for (double bottom : cuts.tailSet(top, false)) {
            trapezoids(sides, top, bottom);
            top = bottom;
        }
    }

    private static void cutAtCrossing(Side one, Side other, TreeSet<Double> cuts) {
        double gapAtStart = one.x1 - other.xAt(one.y1);
        double gapAtEnd = one.x2 - other.xAt(one.y2);
        double y = one.y1 + (one.y2 - one.y1) * gapAtStart / (gapAtStart - gapAtEnd);
        if (one.spans(y) && other.spans(y)) {
            cuts.add(y);
        }
    }

    private void trapezoids(List<Side> sides, double top, double bottom) {
        double middle = (top + bottom) / 2;
        List<Side> leftToRight = new ArrayList<>(sides);
        leftToRight.removeIf(side -> !side.spans(middle));
        leftToRight.sort(Comparator.comparingDouble(side -> side.xAt(middle)));
        int winding = 0;
        for (int i = 1; i < leftToRight.size(); i++) {
            Side left = leftToRight.get(i - 1);
            Side right = leftToRight.get(i);
            winding += left.y2 > left.y1 ? 1 : -1;
            if (winding != 0) {
                triangle(left.xAt(top), top, right.xAt(top), top, right.xAt(bottom), bottom);
                triangle(left.xAt(top), top, right.xAt(bottom), bottom, left.xAt(bottom), bottom);
            }
        }
    }

    private void triangle(double x1, double y1, double x2, double y2, double x3, double y3) {
        triangles.accept(viewX(x1, y1), viewY(x1, y1), viewX(x2, y2), viewY(x2, y2), viewX(x3, y3), viewY(x3, y3));
    }

    private float viewX(double x, double y) {
        return (float) (transform.m00() * x + transform.m10() * y + transform.m20());
    }

    private float viewY(double x, double y) {
        return (float) (transform.m01() * x + transform.m11() * y + transform.m21());
    }
}
