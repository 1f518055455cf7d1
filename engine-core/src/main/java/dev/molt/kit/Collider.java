package dev.molt.kit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.Range;
import dev.molt.RunOrder;
import dev.molt.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * A collision box or circle, which moves, rotates and scales with its actor and that actor's parents. A script on the
 * same actor learns of overlaps by implementing {@link ContactListener}.
 *
 * <p>Queries use world coordinates, and see moves made earlier in the same frame. They return a new list, with the
 * oldest collider first. If groups are passed, only colliders in one of those groups are found. Shapes that only touch
 * do not overlap. A collider that is disabled, or has an invalid value such as a NaN size, finds nothing and is not
 * found.
 */
@RunOrder(1000)
@SuppressWarnings("ReferenceEquality")
public final class Collider extends Component {
    private static final Color SOLID = Color.hex("#4fc3f7");
    private static final Color PASSABLE = Color.hex("#8bf07a");

    /** The circle's radius. If it is above 0, the shape is a circle, and {@link #size} is not used. */
    @Range(min = 0)
    public float radius;

    /** The width and height of the box. */
    public Vector2f size = new Vector2f();

    /** Where the shape's centre is, in the actor's space. */
    public Vector2f offset = new Vector2f();

    /** A name of your choice, such as {@code "enemy"}, by which queries and {@link #ignores} select colliders. */
    public String group = "";

    /** Groups and solid tile layers to pass through. Two colliders never meet if either ignores the other's group. */
    public List<String> ignores = new ArrayList<>();

    /** Whether it stops the {@link #move} of others. */
    public boolean solid;

    /** Shows the outline in the game too. The editor always shows it. */
    public boolean visible;

    /** The colliders for which {@code onEnter} has been called, on either side, and {@code onExit} not yet. */
    final List<Collider> contacts = new ArrayList<>();

    /**
     * Whether {@code start} has run. No contact begins until then, so that the actor's scripts get their own
     * {@code start} before any {@code onEnter}.
     */
    boolean hasStarted;

    /** The colliders that hold the point, or have it on their edge. */
    public static List<Collider> at(World world, Vector2fc point, String... groups) {
        return inArea(world, ConvexShape.circle(point.x(), point.y(), 0), ConvexShape.EPSILON, groups);
    }

    /** The colliders that overlap the circle. */
    public static List<Collider> inCircle(World world, Vector2fc centre, float radius, String... groups) {
        require(radius >= 0, "a radius of ", radius);
        return inArea(world, ConvexShape.circle(centre.x(), centre.y(), radius), -ConvexShape.EPSILON, groups);
    }

    /** The colliders that overlap the box, whose top left corner is at x, y. */
    public static List<Collider> inBox(World world, float x, float y, float width, float height, String... groups) {
        require(width >= 0, "a width of ", width);
        require(height >= 0, "a height of ", height);
        return inArea(world, ConvexShape.box(x, y, width, height), -ConvexShape.EPSILON, groups);
    }

    /**
     * The first collider, solid or not, or solid tile on the line between the points, or null. A tile's group is its
     * layer's name. The ray passes through whatever it begins in, such as the actor that shoots.
     */
    public static @Nullable Hit raycast(World world, Vector2fc from, Vector2fc to, String... groups) {
        ConvexShape start = requireWithinLimit(ConvexShape.circle(from.x(), from.y(), 0));
        ConvexShape end = requireWithinLimit(ConvexShape.circle(to.x(), to.y(), 0));
        double length = start.gapTo(end);
        double directionX = (end.x - start.x) / length;
        double directionY = (end.y - start.y) / length;
        ShapeCaster caster = new ShapeCaster(
                world,
                ColliderIndex.of(world),
                start,
                other -> isAmong(other.groupName(), groups),
                layer -> isAmong(layer, groups));
        ShapeCaster.Contact contact = caster.castRay(start.x, start.y, directionX, directionY, length);
        if (contact == null) {
            return null;
        }
        double distance = contact.distance();
        return contact.toHit(start.x + distance * directionX, start.y + distance * directionY, distance);
    }

    /** The colliders that this one overlaps now, oldest first. */
    public List<Collider> overlapping(String... groups) {
        ColliderIndex index = ColliderIndex.of(world());
        ConvexShape shape = activeShape(index);
        return shape == null ? new ArrayList<>() : find(index, shape, -ConvexShape.EPSILON, this, groups);
    }

    /** Whether this collider overlaps {@code other} now, by the same rules as {@link #overlapping}. */
    public boolean overlaps(Collider other) {
        ColliderIndex index = ColliderIndex.of(world());
        ConvexShape own = activeShape(index);
        ConvexShape others = other.activeShape(index);
        return own != null && others != null && meets(other) && own.gapTo(others) < -ConvexShape.EPSILON;
    }

    /**
     * Moves the actor by that much in the world. It stops at solid colliders and at the tiles of a map's
     * {@link TileMap#solidLayers}, however thin they are and however long the move, and slides along them. If it is
     * inside one, it is first pushed out. The colliders of the actor's own children are not in the way.
     */
    public Movement move(float dx, float dy) {
        require(Math.abs(dx) <= ConvexShape.LIMIT, "a move along x of ", dx);
        require(Math.abs(dy) <= ConvexShape.LIMIT, "a move along y of ", dy);
        ColliderIndex index = ColliderIndex.of(world());
        ConvexShape shape = activeShape(index);
        if (shape == null) {
            actor().setWorldPosition(new Vector2f(dx, dy).add(actor().worldPosition()));
            return new Movement(new Vector2f(dx, dy), List.of());
        }
        ShapeCaster caster = new ShapeCaster(
                world(),
                index,
                shape,
                other -> other.solid && meets(other) && !carries(other),
                layer -> !isIgnored(layer));
        return new SlidingMove(caster, shape.x, shape.y).run(actor(), dx, dy);
    }

    @Override
    public void start() {
        hasStarted = true;
    }

    @Override
    public void lateUpdate(float dt) {
        Contacts.update(this);
    }

    @Override
    public void draw(Canvas canvas) {
        if (!visible && !canvas.inEditor() || ColliderIndex.of(world()).shapeOf(this) == null) {
            return;
        }
        Vector2fc centre = requireNonNullElse(offset, new Vector2f());
        Vector2fc box = requireNonNullElse(size, new Vector2f());
        Vector2fc scale = actor().worldScale();
        float zoom = Math.max(Math.abs(scale.x()), Math.abs(scale.y()))
                * canvas.camera().zoom();
        float thickness = 1.5f / Math.max(zoom, 1e-3f);
        Color color = solid ? SOLID : PASSABLE;
        if (radius > 0 || box.equals(0, 0)) {
            canvas.circleOutline(centre.x(), centre.y(), radius > 0 ? radius : thickness, thickness, color);
        } else {
            canvas.rectOutline(centre.x() - box.x() / 2, centre.y() - box.y() / 2, box.x(), box.y(), thickness, color);
        }
    }

    /** Returns the group, or "" if a scene or a command has set it to null. */
    String groupName() {
        return requireNonNullElse(group, "");
    }

    private @Nullable ConvexShape activeShape(ColliderIndex index) {
        return enabled() ? index.shapeOf(this) : null;
    }

    private boolean meets(Collider other) {
        return other != this && !isIgnored(other.groupName()) && !other.isIgnored(groupName());
    }

    private boolean isIgnored(String name) {
        return ignores != null && ignores.contains(name);
    }

    private boolean carries(Collider other) {
        Actor above = other.actor().parent();
        while (above != null && above != actor()) {
            above = above.parent();
        }
        return above != null;
    }

    private static List<Collider> inArea(World world, ConvexShape area, double maxGap, String[] groups) {
        return find(ColliderIndex.of(world), requireWithinLimit(area), maxGap, null, groups);
    }

    private static List<Collider> find(
            ColliderIndex index, ConvexShape area, double maxGap, @Nullable Collider asker, String[] groups) {
        List<TrackedActor> near = index.near(area);
        List<Collider> found = new ArrayList<>(near.size());
        for (int i = 0; i < near.size(); i++) {
            Collider other = requireNonNull(near.get(i).collider);
            if (other != asker
                    && area.gapTo(near.get(i).shape) < maxGap
                    && other.enabled()
                    && isAmong(other.groupName(), groups)
                    && (asker == null || asker.meets(other))) {
                found.add(other);
            }
        }
        return found;
    }

    private static boolean isAmong(String name, String[] groups) {
        return groups.length == 0 || Arrays.asList(groups).contains(name);
    }

    private static ConvexShape requireWithinLimit(ConvexShape area) {
        if (!area.isWithinLimit()) {
            throw new MoltException("Colliders cannot be queried around " + (float) area.x + ", " + (float) area.y
                    + " with a reach of " + (float) Math.max(area.halfWidth(), area.halfHeight())
                    + ". Give numbers within 1e9.");
        }
        return area;
    }

    private static void require(boolean isValid, String what, float value) {
        if (!isValid) {
            throw new MoltException(
                    "Colliders cannot take " + what + value + ". Give a number within 1e9, and no negative length.");
        }
    }
}
