package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * The coordinate system of a canvas: an actor's or the screen's. A canvas that is derived from another, as by
 * {@code font()}, shares the original's {@code Space}.
 */
final class Space {
    /**
     * A smaller rotation is treated as zero, so that a rounding error does not cost an image the fast path for
     * unrotated ones.
     */
    private static final float LEAST_ROTATION = 1e-8f;

    /** From the canvas to the picture. */
    final Matrix3x2d transform = new Matrix3x2d();

    /** The bounding box of what has been drawn in this space, in the picture's pixels. Null if nobody needs it. */
    @Nullable
    Box extent;

    private final Matrix3x2d transposed = new Matrix3x2d();
    private final Deque<LiveActor> ancestors = new ArrayDeque<>();

    /** Sets the transform to that actor's, given the transform from the world to the picture. */
    void enter(Matrix3x2dc world, LiveActor actor) {
        copy(world, transform);
        for (LiveActor each = actor.parent(); each != null; each = each.parent()) {
            ancestors.push(each);
        }
        while (!ancestors.isEmpty()) {
            append(ancestors.pop());
        }
        append(actor);
    }

    /** Sets the transform to {@code outer}, which is another canvas's, rotated about the point x, y. */
    void enterRotated(Space of, Matrix3x2dc outer, float radians, float x, float y) {
        copy(outer, transform);
        if (!(Math.abs(radians) < LEAST_ROTATION)) {
            transform.rotateAbout(radians, x, y);
        }
        extent = of.extent;
    }

    /** {@link #transform} as it is now, for a canvas whose x and y are exchanged. */
    Matrix3x2dc transposed() {
        return transposed.set(transform.m10, transform.m11, transform.m00, transform.m01, transform.m20, transform.m21);
    }

    /**
     * Copies a matrix, and returns {@code to}. JOML's {@code set(matrix)} is avoided because it uses
     * {@code sun.misc.Unsafe}, which causes a warning on Java 24 and newer.
     */
    static Matrix3x2d copy(Matrix3x2dc from, Matrix3x2d to) {
        return to.set(from.m00(), from.m01(), from.m10(), from.m11(), from.m20(), from.m21());
    }

    static void rotate(Matrix3x2d matrix, float radians) {
        if (!(Math.abs(radians) < LEAST_ROTATION)) {
            matrix.rotate(radians);
        }
    }

    private void append(LiveActor actor) {
        transform.translate(actor.x(), actor.y());
        rotate(transform, actor.rotation());
        transform.scale(actor.scaleX(), actor.scaleY());
    }
}
