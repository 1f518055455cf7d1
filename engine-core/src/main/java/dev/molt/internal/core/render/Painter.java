package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Canvas;
import dev.molt.Color;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** The canvas behind {@link Canvas}: a surface, seen in one space. */
final class Painter implements Canvas {
    /** How far a script's rounding errors may take a part over the sheet's edge without a warning, in pixels. */
    private static final float TOLERANCE = 0.01f;

    private final Surface surface;
    private final Space space;
    private final Painter screen;
    private final boolean isTransposed;
    private final @Nullable String fontAsset;
    private final Box box = new Box();

    // The derived canvases are kept, so that a script that asks for one for each tile or word allocates nothing.
    private final Map<String, Painter> byFont = new HashMap<>();
    private @Nullable Painter transposed;

    /** A null screen makes this the screen's canvas. */
    Painter(Surface surface, Space space, @Nullable Painter screen) {
        this(surface, space, screen, false, null);
    }

    private Painter(
            Surface surface, Space space, @Nullable Painter screen, boolean isTransposed, @Nullable String fontAsset) {
        this.surface = surface;
        this.space = space;
        this.screen = screen == null ? this : screen;
        this.isTransposed = isTransposed;
        this.fontAsset = fontAsset;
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
        Polygons.require(corners);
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
        Graphics2D graphics = surface.in(transform(), color);
        String shown = String.valueOf(text);
        float share = align.ordinal() / 2f;
        surface.fonts.with(fontAsset, size, font -> {
            float width = Fonts.width(shown, font, graphics.getFontRenderContext());
            graphics.setFont(font);
            graphics.drawString(shown, x - width * share, y);
            note(new Rectangle2D.Float(x - width * share, y - size, width, size));
            return width;
        });
    }

    @Override
    public float textWidth(String text, float size) {
        Graphics2D graphics = surface.in(transform());
        return surface.fonts.with(
                fontAsset, size, font -> Fonts.width(String.valueOf(text), font, graphics.getFontRenderContext()));
    }

    @Override
    public void image(String asset, float x, float y) {
        Bitmap image = surface.images.get(asset);
        paint(asset, image, 0, 0, image.width, image.height, x, y, image.width, image.height, Color.WHITE);
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        Bitmap image = surface.images.get(asset);
        paint(asset, image, 0, 0, image.width, image.height, x, y, width, height, Color.WHITE);
    }

    @Override
    public void image(
            String asset,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint) {
        Bitmap image = surface.images.get(asset);
        if (image.equals(surface.images.placeholder)) {
            image(asset, x, y, width, height);
            return;
        }
        if (!isWithin(sx, sw, image.width) || !isWithin(sy, sh, image.height)) {
            surface.images.reportMisuse(asset, image, "does not hold all of this part", sx, sy, sw, sh);
        }
        paint(asset, image, sx, sy, sw, sh, x, y, width, height, tint);
    }

    @Override
    public Vector2fc imageSize(String asset) {
        return surface.images.get(asset).size;
    }

    @Override
    public boolean hasImage(String asset) {
        return !surface.images.get(asset).equals(surface.images.placeholder);
    }

    @Override
    public Canvas font(String asset) {
        Painter writer = byFont.get(asset);
        if (writer == null) {
            writer = new Painter(surface, space, screen, isTransposed, asset);
            byFont.put(asset, writer);
        }
        return writer;
    }

    @Override
    public Canvas transposed() {
        if (transposed == null) {
            transposed = new Painter(surface, space, screen, !isTransposed, fontAsset);
            transposed.transposed = this;
        }
        return transposed;
    }

    @Override
    public Vector4f visibleArea(Vector4f into) {
        return box.aroundInverse(transform(), surface.blitter.clip) ? box.roundedOutwards(into) : into.zero();
    }

    @Override
    public Canvas screen() {
        return fontAsset == null ? screen : screen.font(fontAsset);
    }

    @Override
    public Camera camera() {
        return surface.camera;
    }

    private AffineTransform transform() {
        return isTransposed ? space.transposed() : space.transform;
    }

    private static boolean isWithin(float start, float length, int side) {
        return start >= -TOLERANCE && length >= 0 && start + length <= side + TOLERANCE;
    }

    private void paint(
            String asset,
            Bitmap image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint) {
        if (!Float.isFinite(x + y + width + height)) {
            if (hasImage(asset)) {
                surface.images.reportMisuse(asset, image, "cannot be drawn at this place", x, y, width, height);
            }
            return;
        }
        AffineTransform transform = transform();
        Blitter blitter = surface.blitter;
        if (blitter.alongX.set(sx, sw, image.width, x, width) && blitter.alongY.set(sy, sh, image.height, y, height)) {
            blitter.draw(image, transform, tint);
            if (space.extent != null) {
                box.around(transform, x, y, x + width, y + height);
                box.addTo(space.extent);
            }
        }
    }

    private void fill(Shape shape, Color color) {
        surface.in(transform(), color).fill(shape);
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
        Rectangle2D extent = space.extent;
        if (extent != null) {
            Rectangle2D bounds = transform().createTransformedShape(shape).getBounds2D();
            extent.setRect(extent.isEmpty() ? bounds : extent.createUnion(bounds));
        }
    }
}
