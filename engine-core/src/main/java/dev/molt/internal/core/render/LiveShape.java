package dev.molt.internal.core.render;

import dev.molt.host.FillShape;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** A {@link FillShape} that is reused, so that drawing need not allocate. */
public final class LiveShape implements FillShape {
    private Kind kind = Kind.RECT;
    private float x;
    private float y;
    private float width;
    private float height;
    private float radius;
    private float thickness;
    private float[] corners = {};
    private @Nullable ShapeOutline outline;

    public LiveShape set(Kind kind, float x, float y, float width, float height, float radius, float thickness) {
        this.kind = kind;
        this.x = x;
        this.y = y;
        this.width = width;
        this.height = height;
        this.radius = radius;
        this.thickness = thickness;
        return this;
    }

    LiveShape setPolygon(float[] points) {
        corners = points;
        return set(Kind.POLYGON, 0, 0, 0, 0, 0, 0);
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public float x() {
        return x;
    }

    @Override
    public float y() {
        return y;
    }

    @Override
    public float width() {
        return width;
    }

    @Override
    public float height() {
        return height;
    }

    @Override
    public float radius() {
        return radius;
    }

    @Override
    public float thickness() {
        return thickness;
    }

    @Override
    public float[] corners() {
        return corners;
    }

    @Override
    public void triangulate(Matrix3x2dc transform, TriangleConsumer triangles) {
        if (outline == null) {
            outline = new ShapeOutline();
        }
        outline.trace(this, transform);
        Triangulator.cut(outline, triangles);
    }
}
