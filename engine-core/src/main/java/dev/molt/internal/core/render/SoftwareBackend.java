package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.host.FillShape;
import dev.molt.host.RenderBackend;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** Draws one picture without a GPU: shapes and text with Java2D, and images with a {@link Blitter}. */
final class SoftwareBackend implements RenderBackend<Bitmap> {
    private final Graphics2D graphics;
    private final Blitter blitter;
    private final Images images;
    private final Fonts fonts;
    private final Matrix3x2d textTransform = new Matrix3x2d();
    private final AffineTransform wanted = new AffineTransform();
    private final AffineTransform applied = new AffineTransform();
    private @Nullable Color appliedColor;

    SoftwareBackend(Graphics2D graphics, Blitter blitter, Images images, Fonts fonts) {
        this.graphics = graphics;
        this.blitter = blitter;
        this.images = images;
        this.fonts = fonts;
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        images.beginPicture();
        fonts.beginPicture();
    }

    @Override
    public void fill(FillShape shape, Matrix3x2dc transform, Color color) {
        apply(transform);
        apply(color);
        graphics.fill(outline(shape));
    }

    @Override
    public Bitmap image(String asset) {
        return images.get(asset);
    }

    @Override
    public Bitmap image(String asset, Color transparent) {
        return images.get(asset)
                .without(channel(transparent.r()) << 16 | channel(transparent.g()) << 8 | channel(transparent.b()));
    }

    @Override
    public void drawImage(
            Bitmap image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Matrix3x2dc transform,
            Color tint) {
        blitter.alongX.set(sx, sw, image.width, x, width);
        blitter.alongY.set(sy, sh, image.height, y, height);
        blitter.draw(image, transform, tint);
    }

    @Override
    public void drawText(
            String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Color color) {
        float scale = size / Typeface.LAYOUT_SIZE;
        if (scale == 0 || !Float.isFinite(scale + x + y)) {
            return;
        }
        apply(textTransform.set(transform).translate(x, y).scale(scale));
        apply(color);
        fonts.withLayout(text, font, layout -> {
            layout.draw(graphics, 0, 0);
            return 0;
        });
    }

    @Override
    public float textWidth(String text, @Nullable String font, float size, Matrix3x2dc transform) {
        return fonts.withLayout(text, font, TextLayout::getAdvance) * size / Typeface.LAYOUT_SIZE;
    }

    /** Java2D prepares its pipeline again after each change of state, so only real changes are passed on. */
    private void apply(Matrix3x2dc matrix) {
        wanted.setTransform(matrix.m00(), matrix.m01(), matrix.m10(), matrix.m11(), matrix.m20(), matrix.m21());
        if (!applied.equals(wanted)) {
            applied.setTransform(wanted);
            graphics.setTransform(wanted);
        }
    }

    private void apply(Color color) {
        if (!color.equals(appliedColor)) {
            appliedColor = color;
            graphics.setColor(
                    new java.awt.Color(channel(color.r()), channel(color.g()), channel(color.b()), channel(color.a())));
        }
    }

    /** Converts to a byte. It clamps, because an easing that overshoots takes a color out of range. */
    private static int channel(float value) {
        return Math.max(0, Math.min(255, Math.round(value * 255)));
    }

    private static Shape outline(FillShape shape) {
        if (shape instanceof FillShape.Rect rect) {
            return new Rectangle2D.Float(rect.x(), rect.y(), rect.width(), rect.height());
        } else if (shape instanceof FillShape.RoundRect rect) {
            float arc = 2 * rect.radius();
            return new RoundRectangle2D.Float(rect.x(), rect.y(), rect.width(), rect.height(), arc, arc);
        } else if (shape instanceof FillShape.RectOutline rect) {
            return stroked(new Rectangle2D.Float(rect.x(), rect.y(), rect.width(), rect.height()), rect.thickness());
        } else if (shape instanceof FillShape.Circle circle) {
            return ellipse(circle.x(), circle.y(), circle.radius());
        } else if (shape instanceof FillShape.CircleOutline circle) {
            return stroked(ellipse(circle.x(), circle.y(), circle.radius()), circle.thickness());
        } else if (shape instanceof FillShape.Segment line) {
            return stroked(new Line2D.Float(line.x1(), line.y1(), line.x2(), line.y2()), line.thickness());
        }
        float[] corners = ((FillShape.Polygon) shape).corners();
        Path2D.Float path = new Path2D.Float();
        path.moveTo(corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            path.lineTo(corners[i], corners[i + 1]);
        }
        path.closePath();
        return path;
    }

    private static Ellipse2D ellipse(float x, float y, float radius) {
        return new Ellipse2D.Float(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    private static Shape stroked(Shape path, float thickness) {
        return new BasicStroke(thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_MITER).createStrokedShape(path);
    }
}
