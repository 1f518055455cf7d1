package dev.molt.internal.control.command;

import dev.molt.MoltException;
import dev.molt.internal.control.document.SceneEdits;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.render.ActorSpace;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts an actor under another, and changes its placement so that it stays where it is on the screen. */
record ReparentCommand(LiveWorld world, SceneEdits edits) {
    /** Two numbers that differ by less than this count as equal, as floats have rounding errors of about this size. */
    private static final double TOLERANCE = 1e-5;

    Reply run(String child, @Nullable String newParent) {
        ActorRegistry actors = world.actors();
        LiveActor actor = actors.resolve(child);
        LiveActor parent = newParent == null ? null : actors.resolve(newParent);
        String name = Printable.name(actor.name());
        String where = parent == null ? "at the top level" : "under " + Printable.name(parent.name());
        if (Objects.equals(parent, actor.parent())) {
            return Reply.done(name + " is " + where + " already");
        }
        edits.requireEditable(actor);
        if (parent != null) {
            edits.requireReferable(parent);
        }
        AffineTransform change = fromWorld(parent, where);
        change.concatenate(ActorSpace.toWorld(actor.parent()));
        ActorData.Placement placement = transformed(actor.placement(), change);
        AffineTransform before = ActorSpace.toWorld(actor);
        edits.edit("reparent " + child, List.of(actor), () -> {
            actor.setParent(parent);
            actor.place(placement);

            return true;
        });
        return Reply.done(
                "put " + name + " " + where
                        + (sameShape(before, ActorSpace.toWorld(actor))
                                ? ""
                                : ". Its shape has changed, as a rotation and a scale cannot make up for a parent's uneven scale."));
    }

    private static AffineTransform fromWorld(@Nullable LiveActor parent, String where) {
        try {
            return ActorSpace.toWorld(parent).createInverse();
        } catch (NoninvertibleTransformException flat) {
            throw new MoltException(
                    "Nothing keeps its place " + where + ", where the scale is 0. Change that scale first.", flat);
        }
    }

    /**
     * Converts an actor's position, rotation and scale to the coordinates of its new parent, by applying
     * {@code change}. Those values cannot express a shear. Where one would be needed, the actor keeps its origin, its x
     * axis and its area in the world, and its y axis changes.
     */
    private static ActorData.Placement transformed(ActorData.Placement at, AffineTransform change) {
        Point2D origin = change.transform(new Point2D.Double(at.x(), at.y()), null);
        Point2D axis =
                change.deltaTransform(new Point2D.Double(Math.cos(at.rotation()), Math.sin(at.rotation())), null);
        double stretchX = axis.distance(0, 0);
        double stretchY = stretchX == 0 ? 0 : change.getDeterminant() / stretchX;
        double turn = Math.IEEEremainder(Math.atan2(axis.getY(), axis.getX()) - at.rotation(), 2 * Math.PI);
        // A mirroring can be a negative scale on either axis. Choose the axis that needs the smaller rotation.
        if (stretchY < 0 && Math.abs(turn) > Math.PI / 2) {
            turn -= Math.copySign(Math.PI, turn);
            stretchX = -stretchX;
            stretchY = -stretchY;
        }
        ActorData.Placement result = new ActorData.Placement(
                tidy(origin.getX()),
                tidy(origin.getY()),
                tidy(at.rotation() + turn),
                tidy(at.scaleX() * stretchX),
                tidy(at.scaleY() * stretchY),
                at.layer());
        if (!Float.isFinite(result.x() + result.y() + result.scaleX() + result.scaleY())) {
            throw new MoltException(
                    "The actor's position or scale would be too large there. Change the parent's scale first.");
        }
        return result;
    }

    /**
     * Rounds a value that is almost a whole number. Float errors would otherwise leave numbers such as 9.999999 in the
     * scene.
     */
    private static float tidy(double value) {
        return (float) (Math.abs(value - Math.rint(value)) < TOLERANCE ? Math.rint(value) + 0.0 : value);
    }

    /**
     * Whether the actor has the same shape in the world under both transforms. It compares only the y axes, because
     * {@link #transformed} keeps the origin and the x axis.
     */
    private static boolean sameShape(AffineTransform before, AffineTransform after) {
        return Math.hypot(before.getShearX() - after.getShearX(), before.getScaleY() - after.getScaleY())
                <= 100 * TOLERANCE * Math.hypot(before.getShearX(), before.getScaleY());
    }
}
