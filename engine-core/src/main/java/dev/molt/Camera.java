package dev.molt;

import org.joml.Vector2f;
import org.joml.Vector2fc;

/** What part of the world the view shows. At first, world space is the view's space. */
public final class Camera {
    private final Vector2f position = new Vector2f();
    private final Vector2fc viewSize;
    private float zoom = 1;

    /** Scripts use {@link World#camera}. The size is not copied, so the camera follows a view that is resized. */
    public Camera(Vector2fc viewSize) {
        this.viewSize = viewSize;
    }

    /** The live position of the view's centre in the world: change it in place. */
    public Vector2f position() {
        return position;
    }

    public float zoom() {
        return zoom;
    }

    /** Above 1, things look larger. */
    public void setZoom(float factor) {
        if (!(factor > 0) || Float.isInfinite(factor)) {
            throw new MoltException("A zoom of " + factor + " is not possible. Give a number above zero.");
        }
        zoom = factor;
    }

    /** The point of the world that shows at this pixel of the view, counted from its top left corner. A new vector. */
    public Vector2f viewToWorld(Vector2fc pixel) {
        return viewToWorld(pixel, new Vector2f());
    }

    /** Writes the result to {@code into}, which may be the pixel itself, and returns it. */
    public Vector2f viewToWorld(Vector2fc pixel, Vector2f into) {
        return into.set(pixel).sub(viewSize.x() / 2, viewSize.y() / 2).div(zoom).add(position);
    }

    /** Where this point of the world shows in the view, which is the space of {@link Canvas#screen}. A new vector. */
    public Vector2f worldToView(Vector2fc point) {
        return new Vector2f(point).sub(position).mul(zoom).add(viewSize.x() / 2, viewSize.y() / 2);
    }
}
