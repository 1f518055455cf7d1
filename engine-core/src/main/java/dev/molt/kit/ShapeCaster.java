package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Sends a shape along a straight line, through colliders and solid tiles. A ray is the cast of a point. */
final class ShapeCaster {
    /**
     * A long path is searched in segments, because most casts hit something early. The first segment has this length,
     * and each further one is twice as long as the one before.
     */
    private static final double FIRST_STRETCH = 64;

    /**
     * How deep a ray may enter a shape. It is negative, so the ray stops just outside the surface. There the normal is
     * well defined, even for a shape without thickness.
     */
    private static final double RAY_DEPTH = -1e-5;

    /** Something in the way. The collider is null for a tile. */
    record Barrier(ConvexShape shape, Actor actor, @Nullable Collider collider, String group, boolean isOneWay) {}

    /**
     * Where the shape meets a barrier. For a cast, {@code distance} is how far the shape got along its path. For an
     * overlap, it is how deep the shape is inside the barrier.
     */
    record Contact(Barrier barrier, double distance, double normalX, double normalY) {
        Hit toHit(double x, double y, double travelled) {
            // Adding zero turns -0 into 0, which a vector's equals would tell apart.
            Vector2f normal = new Vector2f((float) normalX + 0f, (float) normalY + 0f);
            Vector2f point = new Vector2f((float) x, (float) y);
            return new Hit(barrier.actor(), barrier.collider(), barrier.group(), point, normal, (float) travelled);
        }
    }

    private final ColliderIndex index;
    private final List<TileMap> maps;
    private final ConvexShape shape;
    private final Predicate<Collider> isInTheWay;
    private final Predicate<String> isLayerInTheWay;

    /**
     * Creates a caster that moves {@code shape} against the colliders and tile layers that the two predicates accept.
     * The shape's own position is ignored, as each method takes its centre as x and y.
     */
    ShapeCaster(
            World world,
            ColliderIndex index,
            ConvexShape shape,
            Predicate<Collider> isInTheWay,
            Predicate<String> isLayerInTheWay) {
        this.index = index;
        this.shape = shape;
        this.isInTheWay = isInTheWay;
        this.isLayerInTheWay = isLayerInTheWay;
        maps = world.all(TileMap.class);
    }

    /**
     * Returns where a ray from x, y first hits a collider or tile within {@code length}, or null. The ray passes
     * through whatever it begins in. The direction must be a unit vector.
     */
    @Nullable
    Contact castRay(double x, double y, double directionX, double directionY, double length) {
        return cast(x, y, directionX, directionY, length, RAY_DEPTH);
    }

    /**
     * Returns where the shape, moving from x, y, first hits a collider or tile within {@code length}, or null. If the
     * shape already overlaps something, it may move out of it or slide along it, but not go deeper.
     */
    @Nullable
    Contact castShape(double x, double y, double directionX, double directionY, double length) {
        return cast(x, y, directionX, directionY, length, tolerance(x, y));
    }

    /**
     * Returns the collider or tile that the shape, centred at x, y, overlaps most deeply. The contact's normal points
     * along the shortest way out. Returns null if the shape at most touches things.
     */
    @Nullable
    Contact deepestOverlap(double x, double y) {
        Contact deepest = null;
        for (Barrier barrier : barriersBetween(x, y, x, y)) {
            MinkowskiSum sum = new MinkowskiSum(shape, barrier.shape());
            double depth = -sum.distanceFrom(x, y);
            if (!barrier.isOneWay() && depth > (deepest == null ? tolerance(x, y) : deepest.distance())) {
                deepest = new Contact(barrier, depth, sum.normalX, sum.normalY);
            }
        }
        return deepest;
    }

    /**
     * Returns how deep a shape at that position may be inside a surface and still count as only touching it. Positions
     * are floats, so a resting shape may be off by a few rounding errors.
     */
    private static double tolerance(double x, double y) {
        return 1.0 / 1024 + 2 * Math.ulp((float) Math.max(Math.abs(x), Math.abs(y)));
    }

    private @Nullable Contact cast(
            double x, double y, double directionX, double directionY, double length, double depth) {
        double from = 0;
        while (from < length) {
            double to = Math.min(length, 2 * from + FIRST_STRETCH);
            Contact first = null;
            double firstSunkAt = Double.POSITIVE_INFINITY;
            for (Barrier barrier : barriersBetween(
                    x + from * directionX, y + from * directionY, x + to * directionX, y + to * directionY)) {
                MinkowskiSum sum = new MinkowskiSum(shape, barrier.shape());
                if (depth < 0 && (sum.distanceFrom(x, y) < -ConvexShape.EPSILON || isPoint(barrier.shape()))) {
                    continue;
                }
                if (barrier.isOneWay() && sum.distanceFrom(x, y) < -tolerance(x, y)) {
                    continue;
                }
                double distance = sum.cast(x, y, directionX, directionY, to, depth);
                if (barrier.isOneWay() && sum.normalY > -Movement.LEVEL) {
                    continue;
                }
                // At the seam of two floor tiles, the floor and the next tile's side are both at distance 0.
                // The floor is the one that the shape sinks into first.
                if (distance <= to && sum.sunkAt < firstSunkAt) {
                    firstSunkAt = sum.sunkAt;
                    first = new Contact(barrier, distance, sum.normalX, sum.normalY);
                }
            }
            if (first != null) {
                return first;
            }
            from = to;
        }
        return null;
    }

    private static boolean isPoint(ConvexShape other) {
        return other.halfWidth() == 0 && other.halfHeight() == 0;
    }

    /**
     * Returns the barriers that the shape may touch while its centre moves from one point to the other: first the
     * colliders, oldest first, and then the tiles.
     */
    private List<Barrier> barriersBetween(double x1, double y1, double x2, double y2) {
        double margin = 2 * Math.max(tolerance(x1, y1), tolerance(x2, y2));
        double left = Math.min(x1, x2) - shape.halfWidth() - margin;
        double top = Math.min(y1, y2) - shape.halfHeight() - margin;
        double width = Math.abs(x2 - x1) + 2 * (shape.halfWidth() + margin);
        double height = Math.abs(y2 - y1) + 2 * (shape.halfHeight() + margin);
        List<Barrier> barriers = new ArrayList<>();
        for (TrackedActor tracked : index.near(ConvexShape.box(left, top, width, height))) {
            Collider collider = requireNonNull(tracked.collider);
            if (collider.enabled() && isInTheWay.test(collider)) {
                barriers.add(new Barrier(tracked.shape, tracked.actor, collider, collider.groupName(), false));
            }
        }
        for (TileMap map : maps) {
            for (SolidTile tile : map.solidTiles((float) left, (float) top, (float) width, (float) height)) {
                if (isLayerInTheWay.test(tile.layer())) {
                    barriers.add(new Barrier(
                            ConvexShape.polygon(tile.corners()),
                            map.actor(),
                            null,
                            tile.layer(),
                            map.isOneWay(tile.layer())));
                }
            }
        }
        return barriers;
    }
}
