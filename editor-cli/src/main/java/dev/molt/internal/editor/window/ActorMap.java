package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Where the actors of one picture lie in the viewport, in Swing's units. It never changes, so any thread may read it.
 */
final class ActorMap {
    static final ActorMap EMPTY = new ActorMap(List.of(), new AffineTransform(), 1, false);

    private final Map<Integer, DrawnBounds> actors = new LinkedHashMap<>();
    private final Map<Integer, Rectangle2D> instanceOutlines = new HashMap<>();
    private final AffineTransform worldToSwing;
    private final double density;
    private final boolean marked;

    /**
     * Creates the map for one picture.
     *
     * @param bounds the actors in drawing order, so the one in front comes last
     * @param marked whether the picture has {@link Markers}
     */
    ActorMap(List<DrawnBounds> bounds, AffineTransform worldToPicture, double density, boolean marked) {
        this.density = density;
        this.marked = marked;
        worldToSwing = AffineTransform.getScaleInstance(1 / density, 1 / density);
        worldToSwing.concatenate(worldToPicture);
        for (DrawnBounds each : bounds) {
            actors.put(each.actor(), each);
            if (each.instance() != DrawnBounds.NONE && isVisible(each)) {
                instanceOutlines.merge(each.instance(), reach(each), Rectangle2D::createUnion);
            }
        }
    }

    double pixelsPerUnit() {
        return Math.abs(worldToSwing.getScaleX());
    }

    Point2D fromWorld(Point2D point) {
        return worldToSwing.transform(point, null);
    }

    /**
     * Converts a point in the viewport to world coordinates. The camera never rotates, so an offset and a scale are
     * enough.
     */
    Point2D toWorld(Point2D point) {
        return new Point2D.Double(
                (point.getX() - worldToSwing.getTranslateX()) / worldToSwing.getScaleX(),
                (point.getY() - worldToSwing.getTranslateY()) / worldToSwing.getScaleY());
    }

    Point2D origin(DrawnBounds actor) {
        return new Point2D.Double(
                actor.origin().getX() / density, actor.origin().getY() / density);
    }

    /**
     * Returns the box around an actor. For the root of a prefab instance, the box encloses all the instance's actors.
     */
    Optional<Rectangle2D> outline(int actor) {
        return Optional.ofNullable(actors.get(actor)).map(each -> instanceOutlines.getOrDefault(actor, reach(each)));
    }

    /** The given actors, leaving out each one whose ancestor is also given. */
    List<DrawnBounds> topmost(List<Integer> ids) {
        Set<Integer> all = Set.copyOf(ids);
        return ids.stream()
                .flatMap(id -> Stream.ofNullable(actors.get(id)))
                .filter(actor -> Stream.iterate(actor, Objects::nonNull, each -> actors.get(each.parent()))
                        .noneMatch(each -> all.contains(each.parent())))
                .toList();
    }

    /**
     * Returns the smallest actor at that point, so that a large background does not catch every click. Of two with the
     * same area, the one in front wins. An invisible actor can be hit only if it is in {@code selected}.
     */
    Optional<DrawnBounds> at(Point2D point, List<Integer> selected) {
        Set<Integer> outlined = Set.copyOf(selected);
        ToDoubleFunction<DrawnBounds> area =
                each -> Math.rint(reach(each).getWidth() * reach(each).getHeight());
        return actors.values().stream()
                .filter(each -> (isVisible(each)
                                || outlined.contains(each.actor()) && !instanceOutlines.containsKey(each.actor()))
                        && reach(each).contains(point))
                .reduce((below, above) -> area.applyAsDouble(above) <= area.applyAsDouble(below) ? above : below);
    }

    /**
     * Returns the actor that a click on {@code hit} selects. That is the root of its prefab instance, unless a child of
     * that instance is already selected.
     */
    int meantBy(DrawnBounds hit, List<Integer> selected) {
        boolean inside = selected.stream()
                .flatMap(id -> Stream.ofNullable(actors.get(id)))
                .anyMatch(each -> each.instance() == hit.instance() && each.actor() != hit.instance());
        return inside ? hit.actor() : whole(hit);
    }

    /**
     * Returns the ids of the actors that lie wholly inside the box, so a large background that only overlaps it is left
     * out. A prefab instance counts as a whole, and is represented by its root.
     */
    List<Integer> within(Rectangle2D box) {
        return all().stream()
                .filter(actor -> outline(actor).filter(box::contains).isPresent())
                .toList();
    }

    /** Returns the ids of all actors that a click can select. A prefab instance is represented by its root. */
    List<Integer> all() {
        return actors.values().stream()
                .filter(this::isVisible)
                .map(ActorMap::whole)
                .distinct()
                .toList();
    }

    /** Whether any actor drew something in world space. The editor's {@link Markers} do not count. */
    boolean hasDrawing() {
        return actors.values().stream().anyMatch(actor -> !actor.drawn().isEmpty());
    }

    private static int whole(DrawnBounds part) {
        return part.instance() == DrawnBounds.NONE ? part.actor() : part.instance();
    }

    private boolean isVisible(DrawnBounds actor) {
        return !actor.drawn().isEmpty() || marked && Markers.isNeededBy(actor);
    }

    /**
     * Returns the actor's clickable box in the viewport. An actor that draws nothing gets a small square around its
     * origin.
     */
    private Rectangle2D reach(DrawnBounds actor) {
        Rectangle2D drawn = actor.drawn();
        if (drawn.isEmpty()) {
            Point2D origin = origin(actor);
            return new Rectangle2D.Double(
                    origin.getX() - Markers.RADIUS,
                    origin.getY() - Markers.RADIUS,
                    2 * Markers.RADIUS,
                    2 * Markers.RADIUS);
        }
        return new Rectangle2D.Double(
                drawn.getX() / density,
                drawn.getY() / density,
                drawn.getWidth() / density,
                drawn.getHeight() / density);
    }
}
