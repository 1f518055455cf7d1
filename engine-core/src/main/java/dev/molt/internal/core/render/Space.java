package dev.molt.internal.core.render;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/** Where a canvas draws: an actor's space or the screen's. The canvases that are derived from one another share it. */
final class Space {
    /** From the canvas to the picture. */
    final AffineTransform transform = new AffineTransform();

    /** Where set, it grows to hold whatever is drawn. */
    @Nullable
    Rectangle2D extent;

    private final AffineTransform transposed = new AffineTransform();

    /** As {@link #transform} is now, for a canvas whose x and y are exchanged. */
    AffineTransform transposed() {
        transposed.setTransform(
                transform.getShearX(),
                transform.getScaleY(),
                transform.getScaleX(),
                transform.getShearY(),
                transform.getTranslateX(),
                transform.getTranslateY());
        return transposed;
    }
}
