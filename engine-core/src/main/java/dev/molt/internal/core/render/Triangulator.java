package dev.molt.internal.core.render;

import dev.molt.host.FillShape.TriangleConsumer;
import java.util.TreeSet;

/** Cuts an outline into triangles that do not overlap. */
public final class Triangulator {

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
        NearbySides nearby = new NearbySides();
        nearby.begin(corners);
        TreeSet<Double> cuts = new TreeSet<>();
        for (int side = 0; side < corners.size(); side++) {
            cuts.add(corners.y(side));
            int count = nearby.find(side, side, corners.after(side));
            for (int i = 0; i < count && nearby.side(i) < side; i++) {
                cutAtCrossing(corners, side, nearby.side(i), cuts);
            }
        }
        InsideSpans inside = new InsideSpans();
        inside.begin(corners);
        double top = cuts.first();
        for (double bottom : cuts.tailSet(top, false)) {
            for (int i = 0, count = inside.moveTo((top + bottom) / 2); i < count; i++) {
                double topLeft = inside.left(i, top);
                double bottomRight = inside.right(i, bottom);
                triangle(triangles, topLeft, top, inside.right(i, top), top, bottomRight, bottom);
                triangle(triangles, topLeft, top, bottomRight, bottom, inside.left(i, bottom), bottom);
            }
            top = bottom;
        }
    }

    private static void cutAtCrossing(Contour corners, int side, int other, TreeSet<Double> cuts) {
        int end = corners.after(side);
        double gapAtStart = corners.turn(other, corners.after(other), side);
        double gapAtEnd = corners.turn(other, corners.after(other), end);
        double y = corners.y(side) + (corners.y(end) - corners.y(side)) * gapAtStart / (gapAtStart - gapAtEnd);
        if (spans(corners, side, y) && spans(corners, other, y)) {
            cuts.add(y);
        }
    }

    private static boolean spans(Contour corners, int side, double y) {
        return (y - corners.y(side)) * (y - corners.y(corners.after(side))) < 0;
    }

    private static void triangle(
            TriangleConsumer triangles, double x1, double y1, double x2, double y2, double x3, double y3) {
        triangles.accept((float) x1, (float) y1, (float) x2, (float) y2, (float) x3, (float) y3);
    }
}
