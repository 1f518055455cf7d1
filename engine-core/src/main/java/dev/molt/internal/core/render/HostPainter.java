package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Canvas;
import dev.molt.Color;
import org.joml.Matrix3x2f;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** What a script draws on in a host: the host's canvas, seen in one space. Like {@link Painter}, it leaves out shapes of a negative size. */
final class HostPainter implements Canvas {
    private final HostPicture picture;
    private final Matrix3x2f space;
    private final HostPainter screen;
    private final boolean isTransposed;
    private final @Nullable String fontAsset;
    private final Matrix3x2f transposedSpace = new Matrix3x2f();
    private @Nullable HostPainter transposed;

    /** A null screen makes this the screen's canvas. The caller may go on changing the space. */
    HostPainter(HostPicture picture, Matrix3x2f space, @Nullable HostPainter screen) {
        this(picture, space, screen, false, null);
    }

    private HostPainter(
            HostPicture picture,
            Matrix3x2f space,
            @Nullable HostPainter screen,
            boolean isTransposed,
            @Nullable String fontAsset) {
        this.picture = picture;
        this.space = space;
        this.screen = screen == null ? this : screen;
        this.isTransposed = isTransposed;
        this.fontAsset = fontAsset;
    }

    @Override
    public void rect(float x, float y, float width, float height, Color color) {
        if (width > 0 && height > 0) {
            host().rect(x, y, width, height, color);
        }
    }

    @Override
    public void roundRect(float x, float y, float width, float height, float radius, Color color) {
        if (width > 0 && height > 0) {
            host().roundRect(x, y, width, height, radius, color);
        }
    }

    @Override
    public void rectOutline(float x, float y, float width, float height, float thickness, Color color) {
        if (width >= 0 && height >= 0 && thickness > 0) {
            host().rectOutline(x, y, width, height, thickness, color);
        }
    }

    @Override
    public void circle(float x, float y, float radius, Color color) {
        if (radius > 0) {
            host().circle(x, y, radius, color);
        }
    }

    @Override
    public void circleOutline(float x, float y, float radius, float thickness, Color color) {
        if (radius >= 0 && thickness > 0) {
            host().circleOutline(x, y, radius, thickness, color);
        }
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color color) {
        if (thickness > 0) {
            host().line(x1, y1, x2, y2, thickness, color);
        }
    }

    @Override
    public void polygon(float[] corners, Color color) {
        Polygons.require(corners);
        host().polygon(corners, color);
    }

    @Override
    public void text(String text, float x, float y, float size, Color color, Align align) {
        writer().text(String.valueOf(text), x, y, size, color, align);
    }

    @Override
    public float textWidth(String text, float size) {
        return writer().textWidth(String.valueOf(text), size);
    }

    @Override
    public void image(String asset, float x, float y) {
        host().image(asset, x, y);
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        host().image(asset, x, y, width, height);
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
        host().image(asset, sx, sy, sw, sh, x, y, width, height, tint);
    }

    @Override
    public Vector2fc imageSize(String asset) {
        return host().imageSize(asset);
    }

    @Override
    public boolean hasImage(String asset) {
        return host().hasImage(asset);
    }

    @Override
    public Canvas font(String asset) {
        return new HostPainter(picture, space, screen, isTransposed, asset);
    }

    @Override
    public Canvas transposed() {
        if (transposed == null) {
            transposed = new HostPainter(picture, space, screen, !isTransposed, fontAsset);
        }
        return transposed;
    }

    @Override
    public Vector4f visibleArea(Vector4f into) {
        Vector2fc size = picture.world.viewSize();
        float[] corners = Polygons.transformed(
                Polygons.rect(0, 0, size.x(), size.y()), transform().invert(new Matrix3x2f()));
        into.set(corners[0], corners[1], corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            into.set(
                    Math.min(into.x, corners[i]),
                    Math.min(into.y, corners[i + 1]),
                    Math.max(into.z, corners[i]),
                    Math.max(into.w, corners[i + 1]));
        }
        return into.isFinite() ? into : into.zero();
    }

    @Override
    public Canvas screen() {
        return fontAsset == null ? screen : screen.font(fontAsset);
    }

    @Override
    public Camera camera() {
        return picture.world.camera();
    }

    private Canvas host() {
        return picture.in(transform());
    }

    private Canvas writer() {
        return fontAsset == null ? host() : host().font(fontAsset);
    }

    private Matrix3x2f transform() {
        return isTransposed
                ? transposedSpace.set(space.m10, space.m11, space.m00, space.m01, space.m20, space.m21)
                : space;
    }
}
