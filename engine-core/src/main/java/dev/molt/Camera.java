package dev.molt;

import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * Decides which part of the world the view shows. Until it is moved or zoomed, world coordinates equal the view's
 * pixels.
 */
public final class Camera {
    private final Vector2f position = new Vector2f();
    private final Vector2fc viewSize;
    private float zoom = 1;

    /**
     * Creates a camera for a view of that size. Scripts do not need this, and use {@link World#camera}. The size vector
     * is not copied, so the camera follows a view that is resized.
     */
    public Camera(Vector2fc viewSize) {
        this.viewSize = viewSize;
    }

    /**
     * Returns the point of the world at the view's centre. It is the camera's own vector, so changing it moves the
     * camera.
     */
    public Vector2f position() {
        return position;
    }

    public float zoom() {
        return zoom;
    }

    /** Sets the zoom factor, which must be above zero. At 2, things look twice as large. */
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

    /**
     * As {@link #viewToWorld(Vector2fc)}, but writes the result to {@code into}, and returns that. Both arguments may
     * be the same vector.
     */
    public Vector2f viewToWorld(Vector2fc pixel, Vector2f into) {
        return into.set(pixel).sub(viewSize.x() / 2, viewSize.y() / 2).div(zoom).add(position);
    }

    /** Where this point of the world shows in the view, which is the space of {@link Canvas#screen}. A new vector. */
    public Vector2f worldToView(Vector2fc point) {
        return new Vector2f(point).sub(position).mul(zoom).add(viewSize.x() / 2, viewSize.y() / 2);
    }
}
