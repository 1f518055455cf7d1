package dev.molt.internal.core.input;

import dev.molt.internal.core.keys.KeySet;

/**
 * All the input and the {@code dt} of one frame.
 *
 * @param wentDown the keys that were pressed since the frame before, even if they are up again
 * @param mouseX in the view's units, from its top left corner
 */
public record FrameInput(
        KeySet held,
        KeySet wentDown,
        KeySet cameUp,
        float mouseX,
        float mouseY,
        AxisValues axes,
        float wheel,
        String typed,
        WindowState window,
        float dt) {
    /** Returns what a frame gets before the user has touched anything. */
    public static FrameInput idle(float dt) {
        return new FrameInput(
                KeySet.NONE, KeySet.NONE, KeySet.NONE, 0, 0, AxisValues.AT_REST, 0, "", WindowState.DEFAULT, dt);
    }

    public boolean hasKeyChanges() {
        return !wentDown.isEmpty() || !cameUp.isEmpty();
    }

    /**
     * Returns the next frame's input if the user does nothing. Held keys, the mouse and the sticks stay as they are,
     * and there are no presses, releases, wheel movement or typed text.
     */
    public FrameInput continued() {
        return hasKeyChanges() || wheel != 0 || !typed.isEmpty()
                ? new FrameInput(held, KeySet.NONE, KeySet.NONE, mouseX, mouseY, axes, 0, "", window, dt)
                : this;
    }

    public FrameInput withAxes(AxisValues others) {
        return new FrameInput(held, wentDown, cameUp, mouseX, mouseY, others, wheel, typed, window, dt);
    }
}
