package dev.molt.internal.core.session;

import dev.molt.internal.core.world.LiveWorld;

/** Stands between a session and its world's frames, to record them or to follow a recording. For the game thread. */
public interface Playback {
    /** Runs frames, and keeps nothing. */
    Playback LIVE = new Playback() {};

    /** The world is about to be cleared, for another scene or for good. */
    default void beforeClear() {}

    /** Play has ended, if there was any, and a scene is about to be built. */
    default void beforeScene() {}

    /** The world is at frame 0. */
    default void playBegan() {}

    default void runFrame(LiveWorld world, float dt) {
        world.runFrame(dt);
    }

    /**
     * Applies a change to the world that a saved file has caused.
     *
     * @param subject what has changed, such as "assets". If it changes twice between two frames, only the later change
     *     needs to be recorded
     */
    default void fileChanged(String subject, Runnable change) {
        change.run();
    }

    /**
     * Switches to live input, because the user has pressed a key or asked to play. The rest of the recording is
     * discarded. Returns whether the game was following a recording.
     */
    default boolean takeOver() {
        return false;
    }
}
