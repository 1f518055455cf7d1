package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.scene.PrefabLink;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * Where an actor lies on a picture, for picking and dragging.
 *
 * @param parent its parent's id, or {@link #NONE}
 * @param instance the id of the root of the prefab instance that it is a part of, or {@link #NONE}
 * @param drawn the bounds on the picture of what it drew, not counting {@code screen()}; empty if it drew nothing
 * @param axes the transform from the actor's space to the picture, without the actor's own scale
 */
public record DrawnBounds(
        int actor,
        String name,
        int parent,
        int instance,
        boolean hasChildren,
        Rectangle2D drawn,
        AffineTransform axes) {
    public static final int NONE = -1;

    static DrawnBounds of(LiveActor actor, @Nullable Box extent, AffineTransform worldSpace) {
        Rectangle2D drawn = new Rectangle2D.Float();
        if (extent != null && extent.left <= extent.right) {
            drawn.setFrameFromDiagonal(extent.left, extent.top, extent.right, extent.bottom);
        }
        LiveActor parent = actor.parent();
        AffineTransform axes = new AffineTransform(worldSpace);
        axes.concatenate(ActorSpace.toWorld(parent));
        axes.translate(actor.position().x, actor.position().y);
        axes.rotate(actor.rotation());
        return new DrawnBounds(
                actor.id(),
                actor.name(),
                parent == null ? NONE : parent.id(),
                instanceOf(actor),
                !actor.children().isEmpty(),
                drawn,
                axes);
    }

    public Point2D origin() {
        return new Point2D.Double(axes.getTranslateX(), axes.getTranslateY());
    }

    /**
     * Returns the root id of the actor's prefab instance. An actor that an {@code onCreated} spawned counts as part of
     * the instance of its nearest saved ancestor.
     */
    private static int instanceOf(LiveActor actor) {
        LiveActor saved = actor;
        while (saved != null && saved.isDerived()) {
            saved = saved.parent();
        }
        PrefabLink link = saved == null ? null : saved.link();
        return link == null || !link.isPlaced() ? NONE : link.root();
    }
}
