package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Contour;
import dev.molt.internal.core.render.NearbySides;

/**
 * Triangulates a polygon by ear clipping. The triangles use only the polygon's own corners, so they meet the
 * antialiased fringe that {@link ShapeMesher} adds around it without cracks.
 */
final class EarClipper {
    private final NearbySides nearby = new NearbySides();
    private int[] left = {};
    private boolean[] isClipped = {};

    /**
     * Whether the polygon is simple: none of its sides crosses or touches another, except where two consecutive sides
     * share a corner.
     */
    boolean isSimple(Contour polygon) {
        nearby.begin(polygon);
        for (int one = 2; one < polygon.size(); one++) {
            int count = nearby.find(one, one, polygon.after(one));
            for (int i = 0; i < count && nearby.side(i) < one - 1; i++) {
                int other = nearby.side(i);
                if (other != polygon.after(one) && meet(polygon, one, polygon.after(one), other, other + 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Adds triangles that fill the polygon, which must not cross itself. Its vertices must already be in the batch,
     * with corner i at the index {@code first + 2 * i}.
     */
    void cut(Contour polygon, TriangleBatch batch, int first) {
        int count = polygon.size();
        if (left.length < count) {
            left = new int[2 * count];
            isClipped = new boolean[left.length];
        }
        for (int i = 0; i < count; i++) {
            left[i] = i;
            isClipped[i] = false;
        }
        nearby.begin(polygon);
        double direction = Math.signum(polygon.signedArea());
        for (int at = 0, misses = 0; count > 2; at %= count) {
            int before = left[(at + count - 1) % count];
            int after = left[(at + 1) % count];
            // Rounding errors can leave a thin polygon in which no corner is an ear, that is, safe to cut off. Once
            // every corner has been tried, cut one off regardless, so that the loop ends.
            if (misses == count || isEar(polygon, before, left[at], after, count, direction)) {
                batch.triangle(first + 2 * before, first + 2 * left[at], first + 2 * after);
                isClipped[left[at]] = true;
                count--;
                System.arraycopy(left, at + 1, left, at, count - at);
                misses = 0;
            } else {
                misses++;
            }
            at++;
        }
    }

    private boolean isEar(Contour polygon, int before, int tip, int after, int count, double direction) {
        double turn = direction * polygon.turn(before, tip, after);
        if (turn < 0) {
            return false;
        }
        // The tip can be cut off only if no other corner lies in the triangle before-tip-after. Normally only nearby
        // corners need that test. If the three points are collinear, however, any corner on their line counts as
        // inside, however far away, so all remaining corners are tested.
        int candidates = turn == 0 ? count : nearby.find(before, tip, after);
        for (int i = 0; i < candidates; i++) {
            int other = turn == 0 ? left[i] : nearby.side(i);
            if (!isClipped[other]
                    && other != before
                    && other != tip
                    && other != after
                    && direction * polygon.turn(after, before, other) >= 0
                    && direction * polygon.turn(before, tip, other) >= 0
                    && direction * polygon.turn(tip, after, other) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether the side from a to b has a point in common with that from c to d. */
    private static boolean meet(Contour line, int a, int b, int c, int d) {
        return overlap(line.x(a), line.x(b), line.x(c), line.x(d))
                && overlap(line.y(a), line.y(b), line.y(c), line.y(d))
                && line.turn(a, b, c) * line.turn(a, b, d) <= 0
                && line.turn(c, d, a) * line.turn(c, d, b) <= 0;
    }

    private static boolean overlap(double a, double b, double c, double d) {
        return !(a < c && a < d && b < c && b < d) && !(a > c && a > d && b > c && b > d);
    }
}
