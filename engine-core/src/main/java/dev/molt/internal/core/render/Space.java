package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.scene.ActorData;
import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** The coordinate system of a canvas: an actor's or the screen's. Its variants, as from {@code font()}, share it. */
final class Space {
    /**
     * A smaller rotation is treated as zero, so that a rounding error does not cost an image the fast path for
     * unrotated ones.
     */
    private static final float LEAST_ROTATION = 1e-8f;

    /** From the canvas to the picture. */
    final Matrix3x2d transform;

    /** The part of the picture that can be seen. */
    final Box clip;

    /** If set, it grows to hold whatever is drawn. */
    @Nullable
    Box extent;

    private final Matrix3x2d transposed = new Matrix3x2d();

    Space(Matrix3x2d transform, Box clip) {
        this.transform = transform;
        this.clip = clip;
    }

    /** Sets the transform to that actor's, given the transform from the world to the picture. */
    void enter(Matrix3x2dc world, LiveActor actor) {
        // JOML's set(matrix) goes through sun.misc.Unsafe, of which Java 24 and newer warn.
        transform.set(world.m00(), world.m01(), world.m10(), world.m11(), world.m20(), world.m21());
        append(transform, actor);
    }

    /** Sets the transform to {@code outer}, which is another canvas's, rotated about the point x, y. */
    void enterRotated(Space of, Matrix3x2dc outer, float radians, float x, float y) {
        transform.set(outer.m00(), outer.m01(), outer.m10(), outer.m11(), outer.m20(), outer.m21());
        if (!(Math.abs(radians) < LEAST_ROTATION)) {
            transform.rotateAbout(radians, x, y);
        }
        extent = of.extent;
    }

    /** {@link #transform} as it is now, for a canvas whose x and y are exchanged. */
    Matrix3x2dc transposed() {
        return transposed.set(transform.m10, transform.m11, transform.m00, transform.m01, transform.m20, transform.m21);
    }

    /** Multiplies the matrix by the transforms of the actor's ancestors and by its own, and returns it. */
    static Matrix3x2d append(Matrix3x2d matrix, @Nullable LiveActor actor) {
        if (actor != null && actor.parent() == null) {
            appendOne(matrix, actor.placement());
            return matrix;
        }
        Deque<LiveActor> outermostFirst = new ArrayDeque<>();
        for (LiveActor each = actor; each != null; each = each.parent()) {
            outermostFirst.push(each);
        }
        outermostFirst.forEach(each -> appendOne(matrix, each.placement()));
        return matrix;
    }

    private static void appendOne(Matrix3x2d matrix, ActorData.Placement at) {
        matrix.translate(at.x(), at.y());
        if (!(Math.abs(at.rotation()) < LEAST_ROTATION)) {
            matrix.rotate(at.rotation());
        }
        matrix.scale(at.scaleX(), at.scaleY());
    }
}
