package dev.molt.internal.core.render;

import static java.util.Objects.requireNonNull;

import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;
import org.joml.Matrix3x2dc;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** Draws pictures without a GPU: shapes and text with Java2D, and images with a {@link Blitter}. */
final class SoftwareBackend extends BitmapBackend {
    /** The picture that is being drawn, and the part of it that can be seen. */
    private record Target(BufferedImage picture, Graphics2D graphics, Blitter blitter, Rectangle visible) {}

    private final Blender blender = new Blender();
    private final Rectangle clip = new Rectangle();
    private final Box box = new Box();
    private final AffineTransform wanted = new AffineTransform();
    private final AffineTransform applied = new AffineTransform();
    private int appliedColor;
    private @Nullable Target target;
    private @Nullable LightLayer light;

    SoftwareBackend(LiveWorld world) {
        super(world);
    }

    void begin(BufferedImage picture, Graphics2D graphics, Rectangle visible, boolean smoothImages) {
        beginPicture();
        clip.setBounds(visible);
        target = new Target(
                picture, TextLine.smooth(graphics), new Blitter(picture, clip, smoothImages, blender), visible);
        applied.setToIdentity();
        appliedColor = graphics.getColor().getRGB();
    }

    /** Lets go of the picture. */
    void end() {
        target = null;
    }

    @Override
    public void fill(FillShape shape, Matrix3x2dc transform, Brush brush) {
        Shape outline = outline(shape);
        if (brush.isAdditive()) {
            Rectangle2D bounds = outline.getBounds2D();
            box.around(transform, bounds.getMinX(), bounds.getMinY(), bounds.getMaxX(), bounds.getMaxY());
            addLight(transform, brush, graphics -> graphics.fill(outline));
        } else {
            graphicsFor(transform, brush).fill(outline);
        }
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
            Brush brush) {
        Blitter blitter = requireNonNull(target).blitter;
        blitter.alongX.set(sx, sw, image.width, x, width);
        blitter.alongY.set(sy, sh, image.height, y, height);
        blitter.draw(image, transform, brush);
    }

    @Override
    protected void drawLine(TextLine line, float outline, Matrix3x2dc toPicture, Brush brush) {
        if (brush.isAdditive()) {
            line.findPixels(outline, toPicture, box);
            addLight(toPicture, brush, graphics -> line.draw(graphics, outline));
        } else {
            line.draw(graphicsFor(toPicture, brush), outline);
        }
    }

    @Override
    public void clip(@Nullable Vector4fc area) {
        if (area == null) {
            clip.setBounds(requireNonNull(target).visible);
        } else {
            clip.setFrameFromDiagonal(
                    Math.round(area.x()), Math.round(area.y()), Math.round(area.z()), Math.round(area.w()));
        }
        Graphics2D graphics = requireNonNull(target).graphics;
        applied.setToIdentity();
        graphics.setTransform(applied);
        graphics.setClip(clip.x, clip.y, clip.width, clip.height);
    }

    /**
     * Returns the picture's graphics with this transform and colour set. Each is set only if it differs, because Java2D
     * rebuilds its pipeline after every change of state.
     */
    private Graphics2D graphicsFor(Matrix3x2dc matrix, Brush brush) {
        Graphics2D graphics = requireNonNull(target).graphics;
        wanted.setTransform(matrix.m00(), matrix.m01(), matrix.m10(), matrix.m11(), matrix.m20(), matrix.m21());
        if (!applied.equals(wanted)) {
            applied.setTransform(wanted);
            graphics.setTransform(wanted);
        }
        int color = argbOf(brush);
        if (color != appliedColor) {
            appliedColor = color;
            graphics.setColor(new java.awt.Color(color, true));
        }
        return graphics;
    }

    /** Blends the drawing onto the picture additively. {@link #box} must hold the drawing's bounds. */
    private void addLight(Matrix3x2dc transform, Brush brush, Consumer<Graphics2D> drawing) {
        box.set(Math.floor(box.left), Math.floor(box.top), Math.ceil(box.right), Math.ceil(box.bottom));
        box.intersect(Box.of(clip.x, clip.y, clip.width, clip.height));
        if (box.isEmpty()) {
            return;
        }
        BufferedImage picture = requireNonNull(target).picture;
        if (light == null || !light.fits(picture)) {
            light = new LightLayer(picture);
        }
        Rectangle area = new Rectangle();
        area.setFrameFromDiagonal(box.left, box.top, box.right, box.bottom);
        light.graphics.setTransform(new AffineTransform());
        light.graphics.setClip(area);
        light.graphics.setTransform(ActorSpace.affine(transform));
        light.graphics.setColor(new java.awt.Color(argbOf(brush), true));
        drawing.accept(light.graphics);
        light.moveTo(picture, area);
    }

    private static int argbOf(Brush brush) {
        return Argb.of(brush.r(), brush.g(), brush.b(), brush.a());
    }

    private static Shape outline(FillShape shape) {
        float x = shape.x();
        float y = shape.y();
        float width = shape.width();
        float height = shape.height();
        float radius = shape.radius();
        return switch (shape.kind()) {
            case RECT ->
                radius == 0
                        ? new Rectangle2D.Float(x, y, width, height)
                        : new RoundRectangle2D.Float(x, y, width, height, 2 * radius, 2 * radius);
            case RECT_OUTLINE -> stroked(new Rectangle2D.Float(x, y, width, height), shape.thickness());
            case CIRCLE -> ellipse(x, y, radius);
            case CIRCLE_OUTLINE -> stroked(ellipse(x, y, radius), shape.thickness());
            case LINE -> stroked(new Line2D.Float(x, y, x + width, y + height), shape.thickness());
            case POLYGON -> polygon(shape.corners());
        };
    }

    private static Shape polygon(float[] corners) {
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
