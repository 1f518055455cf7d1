package dev.molt.internal.core.input;

import dev.molt.MoltException;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.KeySet;
import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.rewind.Rewound;
import java.util.List;
import org.joml.Vector2f;

/**
 * Collects the input that arrives between two frames. Each method throws for a bad argument before it changes anything.
 */
@Rewound
public final class PendingInput {
    /** How far an axis must be pushed for its key, such as "pad-left-stick-up", to go down. */
    public static final float PUSHED = 0.5f;

    /**
     * An axis's key is released only once the axis falls below this. It is lower than {@link #PUSHED}, so that a
     * trembling stick does not press the key again and again.
     */
    private static final float LET_GO = 0.4f;

    KeySet held = KeySet.NONE;
    KeySet wentDown = KeySet.NONE;
    KeySet cameUp = KeySet.NONE;
    final Vector2f mouseInView = new Vector2f();
    AxisValues axes = AxisValues.AT_REST;
    float wheel;
    String typed = "";
    private WindowState window = WindowState.DEFAULT;

    public WindowState window() {
        return window;
    }

    public void setWindow(WindowState state) {
        window = state;
    }

    /**
     * Presses or releases a key. Pressing a gamepad's button also marks that pad as connected. Releasing a key such as
     * "pad-connected" unplugs the pad, which releases its buttons and sets its axes to zero.
     */
    public void key(String name, boolean down) {
        int key = KeyNames.indexOf(name);
        int pad = PadNames.padOf(name);
        if (pad > 0 && down) {
            set(KeyNames.indexOf(PadNames.connection(pad)), true);
        } else if (PadNames.isConnection(name)) {
            letGoOf(pad);
        }
        if (held.has(key) != down) {
            set(key, down);
            String group = KeyNames.groupOf(name);
            if (group != null) {
                set(
                        KeyNames.indexOf(group),
                        held.names().stream().anyMatch(each -> group.equals(KeyNames.groupOf(each))));
            }
        }
    }

    /** Moves a stick or a trigger, which also presses or releases the keys that stand for it. */
    public void axis(String name, float value) {
        int axis = PadNames.requireAxisValue(name, value);
        if (value == axes.get(axis)) {
            return;
        }
        axes = axes.with(axis, value);
        set(KeyNames.indexOf(PadNames.connection(PadNames.padOf(name))), true);
        List<String> pushedKeys = PadNames.pushedKeys(axis);
        for (int side = 0; side < pushedKeys.size(); side++) {
            int key = KeyNames.indexOf(pushedKeys.get(side));
            set(key, (side == 0 ? value : -value) >= (held.has(key) ? LET_GO : PUSHED));
        }
    }

    public void moveMouse(float x, float y) {
        if (!Float.isFinite(x) || !Float.isFinite(y)) {
            throw new MoltException("The mouse cannot be at " + x + ", " + y + ". Give a point in the view's pixels.");
        }
        mouseInView.set(x, y);
    }

    public void turnWheel(float notches) {
        if (!Float.isFinite(wheel + notches)) {
            throw new MoltException("The wheel cannot turn by " + notches + ". Give a number of notches.");
        }
        wheel += notches;
    }

    public void type(String text) {
        typed += typable(text);
    }

    /** Returns the text without its control characters, since Enter, Tab and Backspace arrive as keys. */
    public static String typable(String text) {
        return text.replaceAll("\\p{Cc}", "");
    }

    /** Returns an immutable copy of the input collected for the next frame, in the form that recordings store. */
    public FrameInput toFrame(float dt) {
        return new FrameInput(held, wentDown, cameUp, mouseInView.x, mouseInView.y, axes, wheel, typed, window, dt);
    }

    /** Replaces the input collected for the next frame with the given input, as when a recording is played. */
    public void replaceBy(FrameInput input) {
        held = input.held();
        wentDown = input.wentDown();
        cameUp = input.cameUp();
        mouseInView.set(input.mouseX(), input.mouseY());
        axes = input.axes();
        wheel = input.wheel();
        typed = input.typed();
        window = input.window();
    }

    /**
     * Clears one frame's presses, releases, wheel movement and typed text. Held keys, the mouse and the sticks stay.
     */
    void dropEvents() {
        wentDown = KeySet.NONE;
        cameUp = KeySet.NONE;
        wheel = 0;
        typed = "";
    }

    void clear() {
        dropEvents();
        held = KeySet.NONE;
        axes = AxisValues.AT_REST;
    }

    private void letGoOf(int pad) {
        PadNames.AXIS_PARTS.forEach(part -> axis(PadNames.name(pad, part), 0));
        held.names().stream()
                .filter(key -> PadNames.padOf(key) == pad)
                .forEach(key -> set(KeyNames.indexOf(key), false));
    }

    private void set(int key, boolean down) {
        if (held.has(key) == down) {
            return;
        }
        held = held.with(key, down);
        if (down) {
            wentDown = wentDown.with(key, true);
        } else {
            cameUp = cameUp.with(key, true);
        }
    }
}
