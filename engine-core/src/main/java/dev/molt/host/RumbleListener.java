package dev.molt.host;

/** Shakes a host's gamepads; see {@link Engine#onRumble}. */
@FunctionalInterface
public interface RumbleListener {
    /**
     * Called on the game thread for each {@link dev.molt.Input#rumble} of a connected pad, but not in a frame that is
     * run again.
     *
     * @param pad the first is 1
     * @param strength from 0 to 1
     */
    void rumble(int pad, double strength, double seconds);
}
