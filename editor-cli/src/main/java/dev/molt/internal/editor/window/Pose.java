package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.render.ActorSpace;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An actor's placement, with the transform from its parent's space to the world. The methods take world coordinates,
 * so they are right under rotated, scaled and mirrored parents.
 */
record Pose(int actor, AffineTransform parentToWorld, float x, float y, float rotation, float scaleX, float scaleY) {
    /**
     * Returns the poses of these actors. One whose ancestor is also among them is left out, as it moves with that
     * ancestor. Call it on the game thread.
     */
    static List<Pose> ofTopmost(LiveWorld world, List<Integer> actors) {
        Set<Integer> all = Set.copyOf(actors);
        return actors.stream()
                .flatMap(id -> Stream.ofNullable(world.actors().withId(id)))
                .filter(actor -> Stream.iterate(actor.parent(), Objects::nonNull, LiveActor::parent)
                        .noneMatch(above -> all.contains(above.id())))
                .map(Pose::of)
                .toList();
    }

    private static Pose of(LiveActor actor) {
        ActorData.Placement at = actor.placement();
        return new Pose(
                actor.id(),
                ActorSpace.toWorld(actor.parent()),
                at.x(),
                at.y(),
                at.rotation(),
                at.scaleX(),
                at.scaleY());
    }

    /** The point that a group turns and scales about. */
    static Point2D centreOf(List<Point2D> origins) {
        return new Point2D.Double(
                origins.stream().mapToDouble(Point2D::getX).average().orElse(0),
                origins.stream().mapToDouble(Point2D::getY).average().orElse(0));
    }

    /** The actor as a command names it, such as {@code #3}. */
    String word() {
        return "#" + actor;
    }

    /** Returns the actor's position in world coordinates. */
    Point2D origin() {
        return parentToWorld.transform(new Point2D.Double(x, y), null);
    }

    Pose movedBy(double dx, double dy) {
        return inParent(dx, dy)
                .map(shift -> new Pose(
                        actor, parentToWorld, plus(x, shift.getX()), plus(y, shift.getY()), rotation, scaleX, scaleY))
                .orElse(this);
    }

    Pose turnedAbout(Point2D pivot, double angle) {
        Point2D axis = parentToWorld.deltaTransform(new Point2D.Double(Math.cos(rotation), Math.sin(rotation)), null);
        AffineTransform.getRotateInstance(angle).transform(axis, axis);
        double turn = inParent(axis.getX(), axis.getY())
                .map(local -> Math.IEEEremainder(Math.atan2(local.getY(), local.getX()) - rotation, 2 * Math.PI))
                .orElse(0.0);
        float turned = angle == 0 ? rotation : Math.abs(rotation + turn) < 1e-6 ? 0 : (float) (rotation + turn);
        return new Pose(actor, parentToWorld, x, y, turned, scaleX, scaleY)
                .movedWith(AffineTransform.getRotateInstance(angle, pivot.getX(), pivot.getY()));
    }

    /**
     * Returns this pose with its x and y scale multiplied by the factors. The actor's offset from {@code pivot}, a
     * point in the world, is multiplied by the same factors.
     */
    Pose scaledAbout(Point2D pivot, double factorX, double factorY) {
        Point2D origin = origin();
        return new Pose(actor, parentToWorld, x, y, rotation, times(scaleX, factorX), times(scaleY, factorY))
                .movedBy(
                        (origin.getX() - pivot.getX()) * (factorX - 1), (origin.getY() - pivot.getY()) * (factorY - 1));
    }

    /** Returns the position, rotation and scale as JSON for {@code set} commands, keyed by the attribute's name. */
    Map<String, JsonNode> attributes() {
        return Map.of(
                "position",
                Json.array().add(x).add(y),
                "rotation",
                Json.number(rotation),
                "scale",
                Json.array().add(scaleX).add(scaleY));
    }

    private Pose movedWith(AffineTransform motion) {
        Point2D from = origin();
        Point2D to = motion.transform(from, null);
        return movedBy(to.getX() - from.getX(), to.getY() - from.getY());
    }

    /**
     * Converts an offset from world space to the parent's space. It is empty if the parent's scale is 0, as that
     * transform has no inverse.
     */
    private Optional<Point2D> inParent(double dx, double dy) {
        try {
            return Optional.of(parentToWorld.createInverse().deltaTransform(new Point2D.Double(dx, dy), null));
        } catch (NoninvertibleTransformException flat) {
            return Optional.empty();
        }
    }

    /**
     * Returns {@code value + shift}, rounded to four decimals so that a drag leaves no long numbers in the scene's
     * file. If {@code shift} is nearly zero, it returns {@code value} unrounded.
     */
    private static float plus(float value, double shift) {
        return Math.abs(shift) < 1e-6 ? value : (float) (Math.round((value + shift) * 1e4) / 1e4);
    }

    private static float times(float value, double factor) {
        return factor == 1 ? value : new BigDecimal(value * factor, new MathContext(5)).floatValue();
    }
}
