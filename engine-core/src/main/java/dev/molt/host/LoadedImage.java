package dev.molt.host;

import org.joml.Vector2fc;

/** One version of an image file, as a {@link RenderBackend} has loaded it. */
public interface LoadedImage {
    /** The width and height in pixels. */
    Vector2fc size();

    /** Whether it stands in for a file that is missing or broken. Molt then draws all of it in place of any part. */
    boolean isPlaceholder();
}
