package dev.molt;

import org.joml.Vector2fc;

/**
 * The state of the keys, which does not change during a frame. They have names such as {@code "left"}, {@code "space"} and {@code "a"};
 * an unknown one is an error. A tap shorter than a frame is pressed, down and released in one frame.
 */
public interface Input {
    boolean down(String key);

    /** Whether the key went down since the previous frame. */
    boolean pressed(String key);

    /** Whether the key came up since the previous frame. */
    boolean released(String key);

    /** The live position of the mouse in world space. Its buttons are the keys "mouse-left", "mouse-middle" and "mouse-right". */
    Vector2fc mouse();
}
