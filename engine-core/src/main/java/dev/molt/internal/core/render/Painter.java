package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.report.Wording;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** The canvas behind {@link Canvas}: a surface, seen in one space. */
final class Painter implements Canvas {
    /** From this canvas to the picture. */
    final AffineTransform space = new AffineTransform();

    /** Where set, it grows to hold whatever is drawn. */
    @Nullable
    Rectangle2D extent;

    private final Surface surface;
    private final Painter screen;

    /** A null screen makes this the screen's canvas. */
    Painter(Surface surface, @Nullable Painter screen) {
        this.surface = surface;
        this.screen = screen == null ? this : screen;
    }

    @Override
    public void rect(float x, float y, float width, float height, Color color) {
        fill(new Rectangle2D.Float(x, y, width, height), color);
    }

    @Override
    public void roundRect(float x, float y, float width, float height, float radius, Color color) {
        fill(new RoundRectangle2D.Float(x, y, width, height, 2 * radius, 2 * radius), color);
    }

    @Override
    public void rectOutline(float x, float y, float width, float height, float thickness, Color color) {
        stroke(new Rectangle2D.Float(x, y, width, height), thickness, color);
    }

    @Override
    public void circle(float x, float y, float radius, Color color) {
        fill(new Ellipse2D.Float(x - radius, y - radius, 2 * radius, 2 * radius), color);
    }

    @Override
    public void circleOutline(float x, float y, float radius, float thickness, Color color) {
        stroke(new Ellipse2D.Float(x - radius, y - radius, 2 * radius, 2 * radius), thickness, color);
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color color) {
        stroke(new Line2D.Float(x1, y1, x2, y2), thickness, color);
    }

    @Override
    public void polygon(float[] corners, Color color) {
        if (corners.length < 6 || corners.length % 2 != 0) {
            throw new MoltException("A polygon needs an x and a y for each of at least three corners, but got "
                    + Wording.count(corners.length, "number") + ".");
        }
        Path2D.Float outline = new Path2D.Float();
        outline.moveTo(corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            outline.lineTo(corners[i], corners[i + 1]);
        }
        outline.closePath();
        fill(outline, color);
    }

    @Override
    public void text(String text, float x, float y, float size, Color color, Align align) {
        Graphics2D graphics = surface.in(space, color);
        String shown = String.valueOf(text);
        float share = align.ordinal() / 2f;
        surface.withFont(size, font -> {
            float width = (float)
                    font.getStringBounds(shown, graphics.getFontRenderContext()).getWidth();
            graphics.setFont(font);
            graphics.drawString(shown, x - width * share, y);
            note(new Rectangle2D.Float(x - width * share, y - size, width, size));
        });
    }

    @Override
    public void image(String asset, float x, float y) {
        BufferedImage image = surface.images.get(asset);
        paint(image, x, y, image.getWidth(), image.getHeight());
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        paint(surface.images.get(asset), x, y, width, height);
    }

    @Override
    public Canvas screen() {
        return screen;
    }

    @Override
    public Camera camera() {
        return surface.camera;
    }

    /** A sprite that is only moved snaps to whole pixels, where Java2D copies it instead of resampling it. */
    private void paint(BufferedImage image, float x, float y, float width, float height) {
        if (width == image.getWidth()
                && height == image.getHeight()
                && space.getType() <= AffineTransform.TYPE_TRANSLATION) {
            surface.inPixels()
                    .drawImage(
                            image,
                            (int) Math.round(x + space.getTranslateX()),
                            (int) Math.round(y + space.getTranslateY()),
                            null);
        } else {
            surface.in(space)
                    .drawImage(
                            image,
                            new AffineTransform(width / image.getWidth(), 0, 0, height / image.getHeight(), x, y),
                            null);
        }
        if (extent != null) {
            note(new Rectangle2D.Float(x, y, width, height));
        }
    }

    private void fill(Shape shape, Color color) {
        surface.in(space, color).fill(shape);
        note(shape);
    }

    private void stroke(Shape shape, float thickness, Color color) {
        if (thickness > 0) {
            fill(
                    new BasicStroke(thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_MITER).createStrokedShape(shape),
                    color);
        }
    }

    private void note(Shape shape) {
        if (extent != null) {
            Rectangle2D bounds = space.createTransformedShape(shape).getBounds2D();
            extent.setRect(extent.isEmpty() ? bounds : extent.createUnion(bounds));
        }
    }
}
