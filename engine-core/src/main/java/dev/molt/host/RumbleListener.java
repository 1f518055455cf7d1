package dev.molt.host;

/** Shakes a host's gamepads; see {@link Engine#onRumble}. */
@FunctionalInterface
public interface RumbleListener {
    /**
     * Called on the game thread when a script calls {@link dev.molt.Input#rumble} for a connected gamepad. It is not
     * called while Molt repeats a frame, as for a rewind.
     *
     * @param pad the gamepad's number, counted from 1
     * @param strength from 0 to 1
     */
    void rumble(int pad, double strength, double seconds);
}
