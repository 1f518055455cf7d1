package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.scene.ActorData;
import java.awt.geom.AffineTransform;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The space that an actor draws in, and that its children are placed in. */
public final class ActorSpace {
    private ActorSpace() {}

    /** The transform from the actor's space to the world; the identity for no actor. */
    public static AffineTransform toWorld(@Nullable LiveActor actor) {
        AffineTransform space = new AffineTransform();
        enter(space, actor);
        return space;
    }

    /** Makes a transform that leads from the world lead from the actor's space instead. */
    static void enter(AffineTransform space, @Nullable LiveActor actor) {
        if (actor != null && actor.parent() == null) {
            append(space, actor.placement());
            return;
        }
        Deque<LiveActor> outermostFirst = new ArrayDeque<>();
        for (LiveActor each = actor; each != null; each = each.parent()) {
            outermostFirst.push(each);
        }
        outermostFirst.forEach(each -> append(space, each.placement()));
    }

    private static void append(AffineTransform space, ActorData.Placement at) {
        space.translate(at.x(), at.y());
        if (at.rotation() != 0 || at.scaleX() != 1 || at.scaleY() != 1) {
            space.rotate(at.rotation());
            space.scale(at.scaleX(), at.scaleY());
        }
    }
}
