package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import org.jspecify.annotations.Nullable;

/** The graphics of one picture, which all its canvases share. It changes their state only at need. */
final class Surface {
    final Images images;
    final Fonts fonts;
    final Blitter blitter;
    final Camera camera;

    private final Graphics2D graphics;
    private final AffineTransform applied = new AffineTransform();
    private @Nullable Color color;

    Surface(Graphics2D graphics, Blitter blitter, Images images, Fonts fonts, Camera camera) {
        this.graphics = graphics;
        this.blitter = blitter;
        this.images = images;
        this.fonts = fonts;
        this.camera = camera;
    }

    Graphics2D in(AffineTransform space) {
        if (!applied.equals(space)) {
            applied.setTransform(space);
            graphics.setTransform(space);
        }
        return graphics;
    }

    Graphics2D in(AffineTransform space, Color wanted) {
        if (!wanted.equals(color)) {
            color = wanted;
            graphics.setColor(new java.awt.Color(
                    channel(wanted.r()), channel(wanted.g()), channel(wanted.b()), channel(wanted.a())));
        }
        return in(space);
    }

    /** An overshooting easing takes a colour out of range. */
    private static int channel(float value) {
        return Math.max(0, Math.min(255, Math.round(value * 255)));
    }
}
