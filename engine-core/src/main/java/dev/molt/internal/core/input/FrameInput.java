package dev.molt.internal.core.input;

/**
 * The keys, the mouse and the {@code dt} of one frame. Each {@code long} is a set of keys, with one bit for each of
 * {@link LiveInput#KEYS}.
 *
 * @param wentDown the keys that were pressed since the frame before, even if they are up again
 * @param mouseX in the view's units, from its top left corner
 */
public record FrameInput(long held, long wentDown, long cameUp, float mouseX, float mouseY, WindowState window, float dt) {
    public boolean hasKeyChanges() {
        return wentDown != 0 || cameUp != 0;
    }

    /** Returns the next frame's input if the user does nothing: the same keys are held, and none goes down or up. */
    FrameInput continued() {
        return hasKeyChanges() ? new FrameInput(held, 0, 0, mouseX, mouseY, window, dt) : this;
    }
}
