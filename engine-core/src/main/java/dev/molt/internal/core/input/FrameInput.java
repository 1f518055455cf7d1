package dev.molt.internal.core.input;

/**
 * All that one frame takes from outside. Each set of keys has a bit for each of {@link LiveInput#KEYS}.
 *
 * @param wentDown the keys that were pressed since the frame before, even if they are up again
 * @param mouseX in the view's units, from its top left corner
 */
public record FrameInput(long held, long wentDown, long cameUp, float mouseX, float mouseY, float dt) {
    public boolean hasKeyChanges() {
        return wentDown != 0 || cameUp != 0;
    }

    /** What the next frame gets if nothing happens in between. */
    FrameInput continued() {
        return hasKeyChanges() ? new FrameInput(held, 0, 0, mouseX, mouseY, dt) : this;
    }
}
