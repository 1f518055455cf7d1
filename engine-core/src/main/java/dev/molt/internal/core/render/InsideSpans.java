package dev.molt.internal.core.render;

/**
 * Finds the parts of a horizontal line that lie inside a polygon, by the non-zero winding rule, as Java2D does. So the
 * middle of a five-pointed star that is drawn in one stroke is inside. It is reused, so that drawing need not allocate.
 */
public final class InsideSpans {
    private Contour polygon = new Contour();
    private double y;

    // The polygon's sides that cross the horizontal line at y, from left to right, and the x of each crossing.
    private int[] sides = {};
    private double[] xs = {};
    private int crossings;

    /**
     * Two entries for each span (a stretch of the horizontal line inside the polygon): the indexes of the polygon's
     * sides that bound it on the left and on the right.
     */
    private int[] ends = {};

    public void begin(Contour newPolygon) {
        polygon = newPolygon;
        y = Double.NaN;
        crossings = 0;
        if (sides.length < polygon.size()) {
            sides = new int[polygon.size()];
            xs = new double[sides.length];
            ends = new int[sides.length];
        }
    }

    /** Moves to the line at that height, and returns the number of its spans. */
    public int moveTo(double newY) {
        // The sides keep their order from the line before, which leaves the insertion sort little to do.
        int before = crossings;
        crossings = 0;
        for (int i = 0; i < before; i++) {
            if (crosses(sides[i], newY)) {
                insert(sides[i], newY);
            }
        }
        for (int side = 0; side < polygon.size(); side++) {
            if (crosses(side, newY) && !crosses(side, y)) {
                insert(side, newY);
            }
        }
        y = newY;
        int count = 0;
        for (int i = 0, winding = 0; i < crossings; i++) {
            boolean wasOutside = winding == 0;
            winding += polygon.y(sides[i]) <= y ? 1 : -1;
            if (wasOutside || winding == 0) {
                ends[count++] = sides[i];
            }
        }
        return count / 2;
    }

    /**
     * Returns the x at {@code atY} of the polygon's side that forms a span's left end. A span is one of the stretches
     * inside the polygon that the last {@link #moveTo} found, counted from the left.
     */
    public double left(int span, double atY) {
        return polygon.xAt(ends[2 * span], atY);
    }

    public double right(int span, double atY) {
        return polygon.xAt(ends[2 * span + 1], atY);
    }

    private boolean crosses(int side, double atY) {
        return (polygon.y(side) <= atY) != (polygon.y(polygon.after(side)) <= atY);
    }

    private void insert(int side, double atY) {
        double x = polygon.xAt(side, atY);
        int at = crossings++;
        for (; at > 0 && xs[at - 1] > x; at--) {
            xs[at] = xs[at - 1];
            sides[at] = sides[at - 1];
        }
        xs[at] = x;
        sides[at] = side;
    }
}
