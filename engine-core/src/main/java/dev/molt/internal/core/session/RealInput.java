package dev.molt.internal.core.session;

import dev.molt.MoltException;
import dev.molt.internal.core.input.LiveInput;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The real state of the user's keys and mouse, as a window or a host reports it. It differs from the input that scripts
 * see while the game follows a recording.
 */
public final class RealInput {
    private final Session session;

    /** The keys that have been reported in this play, and whether they are down. */
    private final Map<String, Boolean> keys = new HashMap<>();

    /** Where a host has last reported the mouse. */
    private @Nullable Vector2fc mouse;

    RealInput(Session session) {
        this.session = session;
    }

    /**
     * Takes a key event from a window. After a jump back in time, a press discards the rest of the recording, and the
     * game plays on live. A release does not, because a window releases all keys when it loses the focus.
     */
    public void key(String name, boolean down) {
        if (down && session.takeOver()) {
            session.resume();
        }
        noteKey(name, down);
    }

    /** Passes a key or button to the game. Unlike {@link #key}, it never interrupts the playback of a recording. */
    public void noteKey(String name, boolean down) {
        if (down || keys.containsKey(name)) {
            keys.put(name, down);
        }
        input().set(name, down);
    }

    /**
     * Takes a key or button from a host, which may repeat the same state in every frame. As in a window, a new press
     * interrupts a playback, unless it is a mouse button, a modifier or a shortcut.
     */
    public void hostKey(String name, boolean down) {
        // This call is made only because it throws for an unknown key name.
        input().down(name);
        if (down == isDown(name)) {
            return;
        }
        boolean isShortcut = isDown("ctrl") || isDown("alt");
        if (isShortcut || name.startsWith("mouse-") || LiveInput.MODIFIERS.contains(name)) {
            noteKey(name, down);
        } else {
            key(name, down);
        }
    }

    void moveMouse(float x, float y) {
        if (!Float.isFinite(x) || !Float.isFinite(y)) {
            throw new MoltException("The mouse cannot be at " + x + ", " + y + ". Give a point in the view's pixels.");
        }
        mouse = new Vector2f(x, y);
        input().moveMouse(mouse);
    }

    /** Copies the real keys and mouse position into the game's input, in place of the recorded ones. */
    public void restore() {
        keys.forEach(input()::set);
        if (mouse != null) {
            input().moveMouse(mouse);
        }
    }

    void forgetKeys() {
        keys.clear();
    }

    private boolean isDown(String name) {
        return keys.getOrDefault(name, false);
    }

    private LiveInput input() {
        return session.world().input();
    }
}
