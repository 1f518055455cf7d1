package dev.molt.internal.core.render;

import dev.molt.host.FillShape.TriangleConsumer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Cuts an outline into triangles that do not overlap. */
public final class Triangulator {
    /** A polygon's side that is not horizontal. */
    private record Side(double x1, double y1, double x2, double y2) {
        double xAt(double y) {
            return x1 + (x2 - x1) * (y - y1) / (y2 - y1);
        }

        boolean spans(double y) {
            return y > Math.min(y1, y2) && y < Math.max(y1, y2);
        }
    }

    private Triangulator() {}

    public static void cut(ShapeOutline shape, TriangleConsumer triangles) {
        Contour outer = shape.outer;
        Contour hole = shape.hole;
        if (outer.size() < 3) {
            return;
        }
        if (hole.size() > 0) {
            for (int i = 0, last = outer.size() - 1; i < outer.size(); last = i++) {
                triangle(triangles, outer.x(last), outer.y(last), outer.x(i), outer.y(i), hole.x(i), hole.y(i));
                triangle(triangles, outer.x(last), outer.y(last), hole.x(i), hole.y(i), hole.x(last), hole.y(last));
            }
        } else if (shape.isConvex()) {
            for (int i = 2; i < outer.size(); i++) {
                triangle(triangles, outer.x(0), outer.y(0), outer.x(i - 1), outer.y(i - 1), outer.x(i), outer.y(i));
            }
        } else {
            polygon(outer, triangles);
        }
    }

    /**
     * Triangulates a polygon by cutting it horizontally at each corner and wherever two sides cross, which leaves
     * trapezoids. The usual method, ear clipping, is not used because it would fill a self-intersecting polygon
     * differently than the software back end does.
     */
    private static void polygon(Contour corners, TriangleConsumer triangles) {
        List<Side> sides = new ArrayList<>();
        TreeSet<Double> cuts = new TreeSet<>();
        for (int i = 0, last = corners.size() - 1; i < corners.size(); last = i++) {
            cuts.add(corners.y(i));
            if (corners.y(last) != corners.y(i)) {
                Side side = new Side(corners.x(last), corners.y(last), corners.x(i), corners.y(i));
                sides.forEach(other -> cutAtCrossing(side, other, cuts));
                sides.add(side);
            }
        }
        double top = cuts.first();
        for (double bottom : cuts.tailSet(top, false)) {
            trapezoids(sides, top, bottom, triangles);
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

    private static void trapezoids(List<Side> sides, double top, double bottom, TriangleConsumer triangles) {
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
                triangle(triangles, left.xAt(top), top, right.xAt(top), top, right.xAt(bottom), bottom);
                triangle(triangles, left.xAt(top), top, right.xAt(bottom), bottom, left.xAt(bottom), bottom);
            }
        }
    }

    private static void triangle(
            TriangleConsumer triangles, double x1, double y1, double x2, double y2, double x3, double y3) {
        triangles.accept((float) x1, (float) y1, (float) x2, (float) y2, (float) x3, (float) y3);
    }
}
