package dev.molt;

import org.joml.Vector2f;

/** What part of the world the view shows. At first, world space is the view's space. */
public final class Camera {
    private final Vector2f position = new Vector2f();
    private float zoom = 1;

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
            throw new IllegalArgumentException("A zoom of " + factor + " is not possible. Give a number above zero.");
        }
        zoom = factor;
    }
}
