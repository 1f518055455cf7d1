package dev.molt.internal.core.render;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.TextLayout;
import java.awt.geom.Rectangle2D;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** One line of text in one font, laid out at {@link Typeface#LAYOUT_SIZE}. Its baseline begins at the origin. */
public final class TextLine {
    /** How many pixels a drawn letter may reach beyond its exact outline, because of antialiasing and rounding. */
    private static final int MARGIN = 2;

    private final TextLayout layout;
    private @Nullable Rectangle2D bounds;
    private @Nullable Shape stroked;
    private float strokedWith;

    TextLine(TextLayout layout) {
        this.layout = layout;
    }

    /** Turns on the antialiasing and sub-pixel hints that all of Molt's pictures use, and returns {@code graphics}. */
    public static Graphics2D smooth(Graphics2D graphics) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        return graphics;
    }

    float width() {
        return layout.getAdvance();
    }

    /** Sets the box to whole pixels that hold all that {@link #draw} paints under that transform. */
    public void findPixels(float outline, Matrix3x2dc transform, Box into) {
        if (bounds == null) {
            bounds = layout.getBounds();
        }
        into.around(
                transform,
                bounds.getMinX() - outline,
                bounds.getMinY() - outline,
                bounds.getMaxX() + outline,
                bounds.getMaxY() + outline);
        into.set(
                Math.floor(into.left) - MARGIN,
                Math.floor(into.top) - MARGIN,
                Math.ceil(into.right) + MARGIN,
                Math.ceil(into.bottom) + MARGIN);
    }

    /** Draws the letters or, if {@code outline} is above zero, a stroke that reaches that far beyond them. */
    public void draw(Graphics2D graphics, float outline) {
        if (outline == 0) {
            layout.draw(graphics, 0, 0);
            return;
        }
        if (stroked == null || strokedWith != outline) {
            strokedWith = outline;
            stroked = new BasicStroke(2 * outline, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)
                    .createStrokedShape(layout.getOutline(null));
        }
        graphics.fill(stroked);
    }
}
