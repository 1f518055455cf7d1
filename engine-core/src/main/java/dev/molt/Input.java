package dev.molt;

import java.util.List;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The keyboard, mouse and gamepads, as they were when this frame began. Keys and buttons have names such as
 * {@code "left"}, {@code "semicolon"}, {@code "mouse-left"}, {@code "pad-a"} and {@code "pad2-start"}. An <i>action</i>
 * is a name for several keys, from {@code "actions"} in molt.json. An unknown name is an error. A tap shorter than a
 * frame is pressed, down and released in one frame.
 */
public interface Input {
    /**
     * Whether the key is down, or any key of the action. If an action has a key's name, the action is meant, and
     * {@code "key:left"} means the key.
     */
    boolean down(String keyOrAction);

    /**
     * Whether the key or action went down since the previous frame. If an action has the keys "space" and "up",
     * pressing "up" while "space" is held does not count.
     */
    boolean pressed(String keyOrAction);

    /**
     * Whether the key or action came up since the previous frame. An action counts as released only when none of its
     * keys stays down.
     */
    boolean released(String keyOrAction);

    /**
     * Returns the name of a key or button that went down since the previous frame, or null. Use it for "press any key",
     * or to let the player choose a key for {@link #bind}.
     */
    @Nullable
    String pressedKey();

    /**
     * Returns the mouse's position in world space. The same vector is updated each frame, so copy it to keep a
     * position. The mouse's buttons are the keys "mouse-left", "mouse-middle" and "mouse-right".
     */
    Vector2fc mouse();

    /**
     * Returns the mouse's position in the view's pixels, where {@link Canvas#screen} draws. The same vector is updated
     * each frame.
     */
    Vector2fc mouseInView();

    /**
     * The notches that the wheel has turned since the previous frame, positive away from the user. A touchpad gives
     * fractions.
     */
    float wheel();

    /**
     * The text typed since the previous frame, without control characters such as Enter and Backspace. Call it in each
     * frame in which the game takes text, as a window collects text only then.
     */
    String typed();

    /**
     * Returns the position of a gamepad's stick or trigger. A stick's axis, such as {@code "pad-left-x"}, runs from -1
     * (left or up) to 1. A trigger, such as {@code "pad2-right-trigger"}, runs from 0 to 1. The result is 0 inside the
     * dead zone, or if that gamepad is not connected.
     */
    float axis(String name);

    /** Whether that gamepad is plugged in. The first is 1. */
    boolean padConnected(int pad);

    /**
     * Makes a gamepad vibrate, replacing any earlier rumble. It does nothing if that gamepad is not connected, or while
     * Molt repeats a frame, as for a rewind.
     *
     * @param pad the gamepad's number, counted from 1
     * @param strength from 0, which ends a rumble, to 1
     */
    void rumble(int pad, double strength, double seconds);

    /** The names of the actions, in molt.json's order. */
    List<String> actions();

    /** The keys that the action has now. */
    List<String> keys(String action);

    /** Replaces the action's keys, at once and until play ends. With no keys, the action is never down. */
    void bind(String action, String... keys);

    /** Gives every action its keys from molt.json again. */
    void resetBindings();

    /**
     * Hides the key, or each key of the action, for the rest of this frame: it is neither down, pressed nor released.
     */
    void consume(String keyOrAction);

    /** Makes that {@link #axis} zero for the rest of this frame. */
    void consumeAxis(String name);

    /** Makes {@link #typed} empty for the rest of this frame. */
    void consumeTyped();

    /** Makes {@link #wheel} zero for the rest of this frame. */
    void consumeWheel();
}
