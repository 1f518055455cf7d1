package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The graphics of one picture, which the actor's canvas and the screen's share. It changes their state only at need. */
final class Surface {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.BOLD, 1);
    private static final AffineTransform IDENTITY = new AffineTransform();

    final Images images;
    final Camera camera;

    private final Graphics2D graphics;
    private final AffineTransform applied = new AffineTransform();
    private final Consumer<Throwable> onMissingFonts;
    private @Nullable Color color;

    Surface(Graphics2D graphics, Images images, Camera camera, Consumer<Throwable> onMissingFonts) {
        this.graphics = graphics;
        this.images = images;
        this.camera = camera;
        this.onMissingFonts = onMissingFonts;
    }

    Graphics2D in(AffineTransform space) {
        if (!applied.equals(space)) {
            applied.setTransform(space);
            graphics.setTransform(space);
        }
        return graphics;
    }

    Graphics2D inPixels() {
        return in(IDENTITY);
    }

    Graphics2D in(AffineTransform space, Color wanted) {
        if (!wanted.equals(color)) {
            color = wanted;
            graphics.setColor(new java.awt.Color(
                    channel(wanted.r()), channel(wanted.g()), channel(wanted.b()), channel(wanted.a())));
        }
        return in(space);
    }

    /** Runs text drawing with the font of that size. A machine without fonts, such as a bare container, draws none. */
    void withFont(float size, Consumer<Font> drawing) {
        try {
            drawing.accept(FONT.deriveFont(size));
        } catch (LinkageError | InternalError | RuntimeException noFonts) {
            onMissingFonts.accept(noFonts);
        }
    }

    /** An overshooting easing takes a colour out of range. */
    private static int channel(float value) {
        return Math.max(0, Math.min(255, Math.round(value * 255)));
    }
}
