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
     * An angle of fewer radians than this is treated as zero. Otherwise a mere rounding error would make an image count
     * as rotated, and rotated images are slower to draw.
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

    /**
     * Sets this space up for a canvas from {@code rotated()}. Its transform becomes {@code outer}, which is the
     * original canvas's, rotated about the point x, y. It shares the {@link #extent} of the original's space,
     * {@code of}.
     */
    void enterRotated(Space of, Matrix3x2dc outer, float radians, float x, float y) {
        copy(outer, transform);
        if (!(Math.abs(radians) < LEAST_ROTATION)) {
            transform.rotateAbout(radians, x, y);
        }
        extent = of.extent;
    }

    /**
     * Returns the canvas-to-picture {@link #transform} with its input's x and y exchanged, so that it maps (x, y) to
     * where the original maps (y, x). The next call overwrites the returned matrix.
     */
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
