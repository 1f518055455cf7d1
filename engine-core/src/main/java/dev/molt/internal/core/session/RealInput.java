package dev.molt.internal.core.session;

import dev.molt.internal.core.input.PendingInput;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.PadNames;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The real state of the user's keys, mouse and gamepads, as a window or a host reports it. It differs from the input
 * that scripts see while the game follows a recording. Use it only on the game thread.
 */
public final class RealInput {
    private final Session session;

    /**
     * The keys that have been reported in this play, and whether they are down. A plugged-in gamepad is represented by
     * a pseudo-key that is held down, and that entry is kept from one play to the next.
     */
    private final Map<String, Boolean> keys = new LinkedHashMap<>();

    private final Map<String, Float> axes = new HashMap<>();
    private @Nullable Vector2fc mouse;

    RealInput(Session session) {
        this.session = session;
    }

    /**
     * Handles a key event from a window. After a jump back in time, a press discards the rest of the recording, and the
     * game plays on live. A release does not, because a window releases all keys when it loses the focus.
     */
    public void key(String name, boolean down) {
        if (down) {
            takeOver();
        }
        noteKey(name, down);
    }

    /** Passes a key or button to the game. Unlike {@link #key}, it never interrupts the playback of a recording. */
    public void noteKey(String name, boolean down) {
        int pad = PadNames.padOf(name);
        if (pad > 0 && down) {
            keys.put(PadNames.connection(pad), true);
        } else if (PadNames.isConnection(name)) {
            keys.replaceAll((key, isDown) -> isDown && PadNames.padOf(key) != pad);
            axes.replaceAll((axis, value) -> PadNames.padOf(axis) == pad ? 0 : value);
        }
        if (down || keys.containsKey(name)) {
            keys.put(name, down);
        }
        // While the game is stopped, do not queue the plugging or unplugging of a gamepad, or the next play would see
        // stale events. When play begins, restorePads reports the pads that are plugged in.
        if (!PadNames.isConnection(name) || session.state() != PlayState.STOPPED) {
            pending().key(name, down);
        }
    }

    /**
     * Handles a key or button from a host, which may repeat the same state in every frame. As in a window, a new press
     * interrupts a playback, unless it is a mouse button, a modifier or a shortcut.
     */
    public void hostKey(String anySpelling, boolean down) {
        String name = KeyNames.ALL.get(KeyNames.indexOf(anySpelling));
        if (down == isDown(name)) {
            return;
        }
        if (KeyNames.isGameKey(name) && !isModifierDown("ctrl") && !isModifierDown("alt") && !isModifierDown("meta")) {
            key(name, down);
        } else {
            noteKey(name, down);
        }
    }

    /** Sets a stick's or trigger's position. Pushing it far enough to count as a key press interrupts a playback. */
    public void axis(String anySpelling, float value) {
        String name = PadNames.AXES.get(PadNames.requireAxisValue(anySpelling, value));
        float before = axes.getOrDefault(name, 0f);
        if (value == before) {
            return;
        }
        if (Math.abs(value) >= PendingInput.PUSHED && Math.abs(before) < PendingInput.PUSHED) {
            takeOver();
        }
        axes.put(name, value);
        keys.put(PadNames.connection(PadNames.padOf(name)), true);
        if (session.state() != PlayState.STOPPED) {
            pending().axis(name, value);
        }
    }

    public void moveMouse(float x, float y) {
        pending().moveMouse(x, y);
        mouse = new Vector2f(x, y);
    }

    public void turnWheel(float notches) {
        pending().turnWheel(notches);
    }

    public void type(String text) {
        pending().type(text);
    }

    /** Copies the real keys, sticks and mouse position into the game's input, in place of the recorded ones. */
    public void restore() {
        keys.forEach(pending()::key);
        axes.forEach(pending()::axis);
        if (mouse != null) {
            pending().moveMouse(mouse.x(), mouse.y());
        }
    }

    /** Gives a new play the pads that are plugged in, and the sticks that are not at rest. */
    void restorePads() {
        keys.forEach((key, down) -> {
            if (down && PadNames.isConnection(key)) {
                pending().key(key, true);
            }
        });
        axes.forEach(pending()::axis);
    }

    void forgetKeys() {
        keys.entrySet().removeIf(key -> !key.getValue() || !PadNames.isConnection(key.getKey()));
        axes.values().removeIf(value -> value == 0);
    }

    private void takeOver() {
        if (session.takeOver()) {
            session.resume();
        } else if (session.state() == PlayState.PAUSED) {
            session.events().gameKey();
        }
    }

    private boolean isModifierDown(String modifier) {
        return isDown(modifier) || isDown("left-" + modifier) || isDown("right-" + modifier);
    }

    private boolean isDown(String name) {
        return keys.getOrDefault(name, false);
    }

    private PendingInput pending() {
        return session.world().input().pending();
    }
}
