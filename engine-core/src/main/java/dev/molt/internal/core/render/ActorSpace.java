package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import java.awt.geom.AffineTransform;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** Converts an actor's coordinate system to Java2D's {@code AffineTransform}. */
public final class ActorSpace {
    private ActorSpace() {}

    /** The transform from the actor's space to the world; the identity for no actor. */
    public static AffineTransform toWorld(@Nullable LiveActor actor) {
        Space space = new Space();
        if (actor != null) {
            space.enter(new Matrix3x2d(), actor);
        }
        return affine(space.transform);
    }

    static AffineTransform affine(Matrix3x2dc matrix) {
        return new AffineTransform(matrix.m00(), matrix.m01(), matrix.m10(), matrix.m11(), matrix.m20(), matrix.m21());
    }
}
