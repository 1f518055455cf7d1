package dev.molt.internal.core.render;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.host.TransformingCanvas;
import java.util.function.Consumer;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Transforms the coordinates for a host's canvas that knows only the view's pixels. A shape that the transform would distort
 * becomes a polygon. Images and text that it would turn are drawn upright, with a warning.
 */
final class ViewSpaceAdapter implements TransformingCanvas {
    /** A float's sine of a half turn is not quite zero. */
    private static final float TOLERANCE = 1e-5f;

    private static final String REMEDY = " Have it implement TransformingCanvas.";

    private final Canvas host;
    private final Consumer<String> warnings;
    private final Matrix3x2f toView;

    ViewSpaceAdapter(Canvas host, Consumer<String> warnings) {
        this(host, warnings, new Matrix3x2f());
    }

    private ViewSpaceAdapter(Canvas host, Consumer<String> warnings, Matrix3x2f toView) {
        this.host = host;
        this.warnings = warnings;
        this.toView = toView;
    }

    @Override
    public void setTransform(Matrix3x2fc next) {
        Polygons.copy(next, toView);
    }

    @Override
    public void rect(float x, float y, float width, float height, Color color) {
        if (isUpright()) {
            host.rect(left(x, y, width), top(x, y, height), width * scaleX(), height * scaleY(), color);
        } else {
            polygon(Polygons.rect(x, y, width, height), color);
        }
    }

    @Override
    public void roundRect(float x, float y, float width, float height, float radius, Color color) {
        if (isUpright() && keepsShapes()) {
            float scale = scaleX();
            host.roundRect(left(x, y, width), top(x, y, height), width * scale, height * scale, radius * scale, color);
        } else {
            polygon(Polygons.roundRect(x, y, width, height, radius), color);
        }
    }

    @Override
    public void rectOutline(float x, float y, float width, float height, float thickness, Color color) {
        float half = thickness / 2;
        float[] outer = Polygons.rect(x - half, y - half, width + thickness, height + thickness);
        if (isUpright() && keepsShapes()) {
            float scale = scaleX();
            host.rectOutline(
                    left(x, y, width), top(x, y, height), width * scale, height * scale, thickness * scale, color);
        } else if (thickness >= Math.min(width, height)) {
            polygon(outer, color);
        } else {
            ring(outer, Polygons.rect(x + half, y + half, width - thickness, height - thickness), color);
        }
    }

    @Override
    public void circle(float x, float y, float radius, Color color) {
        if (keepsShapes()) {
            host.circle(viewX(x, y), viewY(x, y), radius * scaleX(), color);
        } else {
            polygon(Polygons.circle(x, y, radius), color);
        }
    }

    @Override
    public void circleOutline(float x, float y, float radius, float thickness, Color color) {
        float half = thickness / 2;
        if (keepsShapes()) {
            host.circleOutline(viewX(x, y), viewY(x, y), radius * scaleX(), thickness * scaleX(), color);
        } else if (half >= radius) {
            circle(x, y, radius + half, color);
        } else {
            ring(Polygons.circle(x, y, radius + half), Polygons.circle(x, y, radius - half), color);
        }
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color color) {
        if (keepsShapes()) {
            host.line(viewX(x1, y1), viewY(x1, y1), viewX(x2, y2), viewY(x2, y2), thickness * scaleX(), color);
        } else {
            polygon(Polygons.line(x1, y1, x2, y2, thickness), color);
        }
    }

    @Override
    public void polygon(float[] corners, Color color) {
        host.polygon(Polygons.transformed(corners, toView), color);
    }

    @Override
    public void text(String text, float x, float y, float size, Color color, Align align) {
        if (!isUpright() || !keepsShapes() || toView.m00 < 0 || toView.m11 < 0) {
            warnings.accept("The host's canvas cannot turn, mirror or stretch text, so it is drawn upright." + REMEDY);
        }
        host.text(text, viewX(x, y), viewY(x, y), size * scaleY(), color, align);
    }

    @Override
    public float textWidth(String text, float size) {
        return host.textWidth(text, size);
    }

    @Override
    public void image(String asset, float x, float y) {
        if (!isUpright() || !isZero(toView.m00 - 1) || !isZero(toView.m11 - 1)) {
            try {
                Vector2fc size = host.imageSize(asset);
                image(asset, x, y, size.x(), size.y());
                return;
            } catch (UnsupportedOperationException cannotMeasure) {
                warnings.accept("The host's canvas cannot measure assets/" + asset
                        + ", so it is neither scaled nor turned. Have the canvas implement imageSize.");
            }
        }
        host.image(asset, viewX(x, y), viewY(x, y));
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        Placement at = place(asset, x, y, width, height);
        at.canvas.image(asset, at.x, at.y, at.width, at.height);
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
        Placement at = place(asset, x, y, width, height);
        at.canvas.image(asset, sx, sy, sw, sh, at.x, at.y, at.width, at.height, tint);
    }

    @Override
    public Vector2fc imageSize(String asset) {
        return host.imageSize(asset);
    }

    @Override
    public boolean hasImage(String asset) {
        return host.hasImage(asset);
    }

    @Override
    public Canvas font(String asset) {
        return new ViewSpaceAdapter(host.font(asset), warnings, toView);
    }

    /** Where an image goes on one of the host's canvases. A negative size mirrors it. */
    private record Placement(Canvas canvas, float x, float y, float width, float height) {}

    private Placement place(String asset, float x, float y, float width, float height) {
        if (isUpright()) {
            return new Placement(host, viewX(x, y), viewY(x, y), width * toView.m00, height * toView.m11);
        }
        Canvas transposed = isZero(toView.m00) && isZero(toView.m11) ? transposedHost() : null;
        if (transposed != null) {
            return new Placement(transposed, viewY(x, y), viewX(x, y), width * toView.m01, height * toView.m10);
        }
        warnings.accept("The host's canvas cannot turn assets/" + asset + ", so it is drawn upright." + REMEDY);
        float centreX = x + width / 2;
        float centreY = y + height / 2;
        float across = width * scaleX();
        float down = height * scaleY();
        return new Placement(
                host, viewX(centreX, centreY) - across / 2, viewY(centreX, centreY) - down / 2, across, down);
    }

    private @Nullable Canvas transposedHost() {
        try {
            return host.transposed();
        } catch (UnsupportedOperationException leftOut) {
            return null;
        }
    }

    private void ring(float[] outer, float[] inner, Color color) {
        Polygons.ring(outer, inner).forEach(half -> polygon(half, color));
    }

    /** Whether the axes stay parallel to the view's. They may be mirrored. */
    private boolean isUpright() {
        return isZero(toView.m01) && isZero(toView.m10);
    }

    /** Whether a circle stays a circle. */
    private boolean keepsShapes() {
        return isZero(scaleX() - scaleY())
                && Math.abs(toView.m00 * toView.m10 + toView.m01 * toView.m11) <= TOLERANCE * scaleX() * scaleY();
    }

    private boolean isZero(float length) {
        return Math.abs(length) <= TOLERANCE * (scaleX() + scaleY());
    }

    private float scaleX() {
        return Vector2f.length(toView.m00, toView.m01);
    }

    private float scaleY() {
        return Vector2f.length(toView.m10, toView.m11);
    }

    private float viewX(float x, float y) {
        return toView.m00 * x + toView.m10 * y + toView.m20;
    }

    private float viewY(float x, float y) {
        return toView.m01 * x + toView.m11 * y + toView.m21;
    }

    /** Of an upright box, which may be mirrored. */
    private float left(float x, float y, float width) {
        return Math.min(viewX(x, y), viewX(x + width, y));
    }

    private float top(float x, float y, float height) {
        return Math.min(viewY(x, y), viewY(x, y + height));
    }
}
