package dev.molt.host;

import org.joml.Vector2fc;

/** One version of an image file, as a {@link RenderBackend} has loaded it. */
public interface LoadedImage {
    /** The width and height in pixels. */
    Vector2fc size();

    /**
     * Whether this image is a placeholder for a missing or broken file. If a script draws a part of such an image, Molt
     * draws the whole placeholder instead.
     */
    boolean isPlaceholder();
}
