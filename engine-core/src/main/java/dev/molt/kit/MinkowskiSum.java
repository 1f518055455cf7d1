package dev.molt.kit;

/**
 * A fixed shape, grown by a moving one. The two overlap exactly when the moving shape's centre lies in this sum, so
 * every question about the pair becomes one about a point and a convex polygon with rounded corners.
 */
final class MinkowskiSum {
    /** A move counts as parallel to a surface if it gets less than this much closer for each unit that it travels. */
    static final double PARALLEL = 1e-9;

    private static final int MAX_STEPS = 64;

    /** The x of the outward unit normal at the nearest surface point, as the latest {@link #distanceFrom} found it. */
    double normalX;

    double normalY;

    /**
     * After a {@link #cast} that hit, how far the point must travel to be that call's {@code depth} inside the summed
     * shape. It decides between two surfaces that are touched at the same distance.
     */
    double sunkAt;

    private final ConvexShape fixed;
    private final double radius;

    /**
     * The half axes of both shapes (see {@link ConvexShape}) as x, y pairs, sorted by angle. Each gives two opposite
     * sides of the summed polygon.
     */
    private final double[] axes;

    private int end;

    /** The x of the corner at which a walk around the summed polygon begins, relative to the polygon's centre. */
    private double startX;

    private double startY;

    MinkowskiSum(ConvexShape moving, ConvexShape fixed) {
        this.fixed = fixed;
        radius = moving.radius + fixed.radius;
        axes = new double[moving.axes.length + fixed.axes.length];
        insert(moving.axes);
        insert(fixed.axes);
    }

    /**
     * Returns the distance from the point to the surface of the summed shape, which is negative inside it. It also sets
     * {@link #normalX} and {@link #normalY} to the outward normal at the nearest surface point.
     */
    double distanceFrom(double pointX, double pointY) {
        // The point, relative to the corner at which the current side begins.
        double x = pointX - fixed.x - startX;
        double y = pointY - fixed.y - startY;
        double nearestX = x;
        double nearestY = y;
        double outermost = Double.NEGATIVE_INFINITY;
        boolean facesOutermost = false;
        normalX = 0;
        normalY = -1;
        for (int i = 0; i < 2 * end; i += 2) {
            double sideX = i < end ? 2 * axes[i] : -2 * axes[i - end];
            double sideY = i < end ? 2 * axes[i + 1] : -2 * axes[i - end + 1];
            double length = Math.sqrt(sideX * sideX + sideY * sideY);
            double outside = (x * sideY - y * sideX) / length;
            double along = (x * sideX + y * sideY) / (length * length);
            if (outside > outermost) {
                outermost = outside;
                facesOutermost = along >= 0 && along <= 1;
                normalX = sideY / length;
                normalY = -sideX / length;
            }
            double fraction = Math.max(0, Math.min(1, along));
            double awayX = x - fraction * sideX;
            double awayY = y - fraction * sideY;
            if (awayX * awayX + awayY * awayY < nearestX * nearestX + nearestY * nearestY) {
                nearestX = awayX;
                nearestY = awayY;
            }
            x -= sideX;
            y -= sideY;
        }
        if (end > 0 && (facesOutermost || outermost < -ConvexShape.EPSILON)) {
            return outermost - radius;
        }
        double distance = Math.sqrt(nearestX * nearestX + nearestY * nearestY);
        if (distance > ConvexShape.EPSILON) {
            normalX = nearestX / distance;
            normalY = nearestY / distance;
        }
        return distance - radius;
    }

    /**
     * Returns how far the point x, y can move in the given direction before it touches the summed shape, or infinity if
     * that is more than {@code reach}. A touch counts only if the path would go on to {@code depth} inside the shape,
     * so a box that slides over a row of tiles does not catch on their corners.
     *
     * <p>The search advances repeatedly to the tangent at the nearest surface point. As the shape is convex, that never
     * overshoots.
     */
    double cast(double x, double y, double directionX, double directionY, double reach, double depth) {
        sunkAt = 0;
        for (int step = 0; step < MAX_STEPS; step++) {
            double distance = distanceFrom(x + sunkAt * directionX, y + sunkAt * directionY);
            double closing = -(normalX * directionX + normalY * directionY);
            double contact = sunkAt + distance / closing;
            if (closing <= PARALLEL || contact > reach + ConvexShape.EPSILON) {
                break;
            } else if (distance + depth <= ConvexShape.EPSILON + 1e-14 * (sunkAt + Math.abs(x) + Math.abs(y))) {
                return Math.max(0, Math.min(reach, contact));
            }
            sunkAt += (distance + depth) / closing;
        }
        return Double.POSITIVE_INFINITY;
    }

    private void insert(double[] more) {
        for (int i = 0; i < more.length; i += 2) {
            // A half axis and its negation describe the same shape. Choose the one whose angle is from 0 to below 180
            // degrees, so that a cross product can sort them.
            boolean flips = more[i + 1] < 0 || more[i + 1] == 0 && more[i] < 0;
            double x = flips ? -more[i] : more[i];
            double y = flips ? -more[i + 1] : more[i + 1];
            if (Math.abs(x) + y > ConvexShape.EPSILON) {
                int at = end;
                for (; at > 0 && axes[at - 2] * y < axes[at - 1] * x; at -= 2) {
                    axes[at] = axes[at - 2];
                    axes[at + 1] = axes[at - 1];
                }
                axes[at] = x;
                axes[at + 1] = y;
                end += 2;
                startX -= x;
                startY -= y;
            }
        }
    }
}
